description: Four checks that suit most commercial contracts. Change the limits and severities to your own.

rules:
  - id: MISSING_LIABILITY_CAP
    title: Liability has a ceiling
    severity: high
    whose: ours
    unless:
      contract_kind:
        one_of: [NDA, employment, lease, loan, guarantee, settlement]
    require:
      liability_cap: stated
    why: Without a ceiling, one claim can cost more than the contract is worth. Excluding indirect loss is not a ceiling.
    outward_note: We ask for a mutual ceiling on liability, in proportion to the fees.
    preferred: >
      Each party's total aggregate liability arising out of or relating to this Agreement shall not exceed the fees
      paid or payable in the twelve (12) months before the event giving rise to the claim.
    fallback: >
      Each party's total aggregate liability arising out of or relating to this Agreement shall not exceed the fees
      paid or payable in the twenty-four (24) months before the event giving rise to the claim.
    walk_away: Our liability stays unlimited.

  - id: UNAPPROVED_GOVERNING_LAW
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

  - id: AUTO_RENEWAL_NO_TERM
    title: An automatic renewal has a term and a way out
    severity: high
    whose: ours
    when:
      auto_renewal: yes
    unless:
      termination_for_convenience: yes
    require:
      renewal_term: stated
      renewal_notice: stated
    why: A contract that renews itself with no end, or no way to stop it, can bind you long after you need it.
    outward_note: We ask that each renewal has a fixed length, and that either party can decline it.
    preferred: >
      This Agreement renews automatically for successive periods of one (1) year unless either party gives written
      notice of non-renewal at least thirty (30) days before the end of the then-current term.
    fallback: >
      This Agreement renews automatically for successive periods of one (1) year unless either party gives written
      notice of non-renewal at least ninety (90) days before the end of the then-current term.
    walk_away: We have no way to stop it renewing.

  - id: LONG_PAYMENT_TERMS
    title: Payment is due in good time
    severity: medium
    when:
      payment_terms: stated
    require:
      payment_terms:
        at_most: 60 days
    why: Long payment terms are an interest-free loan, and raise the risk of never being paid.
    outward_note: We propose a customary time to pay, which runs only for invoices that are not disputed.
    preferred: Each undisputed invoice is payable within thirty (30) days after it is received.
    fallback: Each undisputed invoice is payable within sixty (60) days after it is received.
    walk_away:
      payment_terms:
        at_least: 120 days
