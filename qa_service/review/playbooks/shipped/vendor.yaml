description: For when you buy, from a vendor or supplier. The limits are examples; change them to your own.
we_are: buyer

rules:
  - id: TIME_TO_PAY
    title: We have time to pay
    severity: medium
    whose: ours
    when:
      payment_terms: stated
    require:
      payment_terms:
        at_least: 30 days
    why: Finance needs a month to check and approve an invoice.
    outward_note: We ask for enough time to check and approve an invoice.
    preferred: Each undisputed invoice is payable within forty-five (45) days after it is received.
    fallback: Each undisputed invoice is payable within thirty (30) days after it is received.
    walk_away:
      payment_terms:
        at_most: 14 days

  - id: LIABILITY_CAP
    title: Our liability has a ceiling
    severity: high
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

  - id: THEIR_CAP
    title: Their ceiling leaves us a real remedy
    severity: high
    whose: theirs
    when:
      liability_cap: stated
    require:
      liability_cap:
        at_least: [6 months of fees, "USD 50,000"]
    why: A token ceiling means that you bear the cost of the vendor's failure.
    outward_note: We ask for a ceiling in proportion to the fees.
    preferred: >
      The Supplier's total liability under this Agreement shall not exceed the fees paid or payable in the twelve (12)
      months before the event giving rise to the claim.
    fallback: >
      The Supplier's total liability under this Agreement shall not exceed the fees paid or payable in the six (6)
      months before the event giving rise to the claim.
    walk_away:
      liability_cap:
        at_most: [2 months of fees, "USD 10,000"]

  - id: NOTICE_PERIOD
    title: We can leave on reasonable notice
    severity: medium
    whose: ours
    require:
      termination_notice:
        at_most: 90 days
    why: Without a way out, you keep paying for what you no longer need.
    outward_note: We ask for a way to end the agreement, with time for an orderly handover.
    preferred: The Customer may terminate this Agreement without cause by giving the Supplier sixty (60) days' written notice.
    fallback: The Customer may terminate this Agreement without cause by giving the Supplier ninety (90) days' written notice.
    walk_away:
      termination_notice:
        at_least: 1 year

  - id: THEIR_NOTICE
    title: They cannot leave at short notice
    severity: medium
    whose: theirs
    when:
      termination_notice: stated
    require:
      termination_notice:
        at_least: 30 days
    why: Too little notice leaves no time to replace the vendor.
    outward_note: We ask for enough notice to arrange a replacement.
    preferred: 60 days
    fallback: 30 days
    walk_away:
      termination_notice:
        at_most: 10 days

  - id: RENEWAL
    title: A renewal is short, and easy to stop
    severity: medium
    when:
      auto_renewal: yes
    require:
      renewal_term:
        at_most: 1 year
      renewal_notice:
        at_most: 90 days
    why: A long renewal with an early deadline binds you again before anyone has thought about it.
    outward_note: We ask for yearly renewals, decided near the end of each term.
    preferred: >
      This Agreement renews automatically for successive periods of one (1) year unless either party gives written
      notice of non-renewal at least thirty (30) days before the end of the then-current term.
    fallback: >
      This Agreement renews automatically for successive periods of one (1) year unless either party gives written
      notice of non-renewal at least ninety (90) days before the end of the then-current term.
    walk_away:
      renewal_term:
        at_least: 3 years

  - id: PRICE_CHANGES
    title: They cannot change the price or the terms alone
    severity: high
    whose: theirs
    forbid_clause: unilateral_change
    why: What you sign would not be what you are held to.
    outward_note: We ask that the price does not change during a term without agreement.
    preferred: The fees change only by written agreement of both parties.
    fallback: The fees are fixed for each term, and rise at a renewal by no more than five percent (5%).
    walk_away: They keep a right to raise the price during a term.

  - id: ASSIGNMENT
    title: They cannot assign without our consent
    severity: medium
    whose: theirs
    require_clause: anti_assignment
    why: Otherwise the contract, and your data with it, can pass to a company that you did not choose.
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

  - id: DATA_SALE
    title: Our data is not sold
    severity: high
    policy: The vendor must not sell our data.
    why: You answer to your staff and customers for what happens to their data.
    outward_note: We ask that the customer's data is not sold.
    preferred: The Supplier shall not sell the Customer's data.
    fallback: The Supplier shall not sell the Customer's data, but may publish statistics that identify nobody.
    walk_away: They keep a right to sell our data.

  - id: DATA_DELETION
    title: Our data is deleted at the end
    severity: high
    policy: The vendor must delete the customer's data within 30 days of the end of the contract.
    second_check: yes
    why: Data that a former vendor keeps can still leak, and you may still answer for it.
    outward_note: We ask that the customer's data is deleted once it is no longer needed for the services.
    preferred: >
      Within thirty (30) days after this Agreement ends, the Supplier shall permanently delete all of the Customer's
      data, including backups, and certify the deletion in writing.
    fallback: >
      Within thirty (30) days after this Agreement ends, the Supplier shall permanently delete all of the Customer's
      data, except copies that the law requires it to keep, which remain confidential.
    walk_away: They may keep our data without limit.
