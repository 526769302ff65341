description: For when you sell, to a customer. The limits are examples; change them to your own.
we_are: seller

rules:
  - id: PROMPT_PAYMENT
    title: They pay in good time
    severity: medium
    whose: theirs
    require:
      payment_terms:
        at_most: 45 days
    why: Long payment terms are an interest-free loan, and raise the risk of never being paid.
    outward_note: We propose a customary time to pay.
    preferred: The Customer shall pay each undisputed invoice within thirty (30) days after receiving it.
    fallback: The Customer shall pay each undisputed invoice within forty-five (45) days after receiving it.
    walk_away:
      payment_terms:
        at_least: 90 days

  - id: LIABILITY_CAP
    title: Our liability has a ceiling
    severity: critical
    whose: ours
    require:
      liability_cap: stated
    why: Without a ceiling, one claim can cost more than the contract is worth.
    outward_note: We ask that the ceiling on liability protects both parties.
    preferred: >
      Each party's total aggregate liability arising out of or relating to this Agreement shall not exceed the fees
      paid or payable in the twelve (12) months before the event giving rise to the claim.
    fallback: >
      Each party's total aggregate liability arising out of or relating to this Agreement shall not exceed the fees
      paid or payable in the twenty-four (24) months before the event giving rise to the claim.
    walk_away: Our liability stays unlimited.

  - id: SIZE_OF_CAP
    title: Our ceiling is one that we can bear
    severity: high
    whose: ours
    when:
      liability_cap: stated
    require:
      liability_cap:
        at_most: [24 months of fees, "USD 1,000,000"]
    why: A ceiling far above the fees is beyond what the price pays for, and may be beyond your insurance.
    outward_note: We ask for a ceiling in proportion to the fees.
    preferred: >
      The Supplier's total liability under this Agreement shall not exceed the fees paid or payable in the twelve (12)
      months before the event giving rise to the claim.
    fallback: >
      The Supplier's total liability under this Agreement shall not exceed the fees paid or payable in the twenty-four
      (24) months before the event giving rise to the claim.
    walk_away:
      liability_cap:
        at_least: [60 months of fees, "USD 5,000,000"]

  - id: THEIR_NOTICE
    title: They cannot leave at short notice
    severity: medium
    whose: theirs
    when:
      termination_notice: stated
    require:
      termination_notice:
        at_least: 60 days
    why: The revenue is only as sure as the notice is long.
    outward_note: We ask for enough notice to wind the work down.
    preferred: 90 days
    fallback: 60 days
    walk_away:
      termination_notice:
        at_most: 14 days

  - id: NON_COMPETE
    title: We stay free to compete
    severity: high
    whose: ours
    forbid_clause: non_compete
    why: It closes off business with other customers.
    outward_note: We serve many customers in this field, and protect each one's confidential information.
    preferred: The Supplier is free to serve other customers.
    fallback: The Supplier is free to serve other customers, and shall not use the Customer's confidential information for them.
    walk_away: We stay barred from a market.

  - id: ASSIGNMENT
    title: They cannot assign without our consent
    severity: medium
    whose: theirs
    require_clause: anti_assignment
    why: Otherwise you could end up serving a competitor, or a company that cannot pay.
    outward_note: Each party has chosen to deal with the other, so we ask that a transfer needs consent.
    preferred: Neither party may assign or transfer this Agreement without the other's prior written consent.
    fallback: >
      Neither party may assign or transfer this Agreement without the other's prior written consent, except to a
      successor to all of its business on thirty (30) days' written notice.
    walk_away: They may assign to anyone, a competitor of ours included.

  - id: GOVERNING_LAW
    title: The governing law is an approved one
    severity: low
    require:
      governing_law:
        one_of: [Delaware, New York, California, England and Wales]
    why: An unfamiliar law needs local advice, and may change what the other clauses mean.
    outward_note: We propose a law that is well known to businesses and their advisers.
    preferred: This Agreement is governed by the laws of the State of Delaware.
    fallback: This Agreement is governed by the laws of the State of New York.
    walk_away:
      governing_law:
        none_of: [United States, England and Wales]
