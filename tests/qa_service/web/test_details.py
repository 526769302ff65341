from selectolax.lexbor import LexborHTMLParser

from tests.qa_service.review.reviewing import AMENDMENT, LAW, PROMPT_PAYMENT, add, amend, analyze


def send(api, path, **form):
    headers = {"Origin": str(api.base_url).rstrip("/")}
    reply = api.post(f"/app/contracts/{path}", data=form, headers=headers, follow_redirects=True)
    return LexborHTMLParser(reply.raise_for_status().text)


def words_of(api, address, selector):
    page = LexborHTMLParser(api.get(f"/app/{address}").raise_for_status().text)
    return " ".join(word for each in page.css(selector) for word in each.text().split())


def test_the_timeline_tells_each_thing_that_was_done(api):
    contract = add(api)
    amendment = amend(api, contract, PROMPT_PAYMENT)
    analyze(api, contract)
    send(api, f"{contract}/status", status="signed")
    send(api, f"{contract}/corrections", field="governing_law", value="Ohio", reason="A side letter")
    [_, clause] = api.send_json(f"/documents/{contract}/corrections", field="clause:insurance", value="yes")[
        "corrections"
    ]
    assert "Insurance" in words_of(api, f"contracts/{contract}?tab=fields", ".fields dt")
    send(api, f"{contract}/corrections/{clause['id']}/undo")
    assert "Reviewed alder.txt" in api.get(f"/app/contracts/{amendment}?tab=details").text
    send(api, f"{amendment}/link", parent=contract)
    send(api, f"{contract}/aliases", aliases="the old deal; Alder")
    told = words_of(api, f"contracts/{contract}?tab=details", ".timeline")
    for words in ["Added version 1", "Link confirmed", "Marked as signed", "Corrected governing law", "Link removed"]:
        assert words in told
    assert "Undid the correction of insurance" in told
    assert api.get(f"/documents/{contract}").json()["aliases"] == ["the old deal", "Alder"]

    send(api, f"{contract}/delete")
    assert api.get(f"/documents/{contract}").status_code == 404


def test_an_automatic_link_says_so_until_it_is_confirmed_and_a_proposal_says_why_it_waits(api):
    contract = add(api)
    signed = api.add("amendment.txt", (AMENDMENT.format(PROMPT_PAYMENT) + "\nBy: /s/ Ann Aspen").encode())
    api.add(
        "amendment-2.txt",
        AMENDMENT.format(PROMPT_PAYMENT.replace("thirty (30)", "ten (10)")).replace("1", "2", 2).encode(),
    )
    details = f"contracts/{contract}?tab=details"
    shown = words_of(api, details, "#panel")
    for words in ["Linked automatically", "Linked an amendment to it automatically", "as it looks unsigned"]:
        assert words in shown
    assert "may amend" in words_of(api, f"contracts/{contract}?tab=fields", "#field-payment_terms .warning")
    send(api, f"{signed}/link", parent=contract, relation="amends")
    assert "Linked automatically" not in words_of(api, details, "#panel")


def test_a_contract_that_was_put_back_in_the_queue_says_so_and_can_be_decided_again(api):
    contract = add(api, PROMPT_PAYMENT, LAW)
    analyze(api, contract)
    send(api, f"{contract}/decision", decision="approve", version=1)
    send(api, f"{contract}/corrections", field="payment_terms", value="90 days")
    own = f"contracts/{contract}"
    assert "Put back in the queue by" in words_of(api, f"{own}?tab=review", ".verdict")
    assert "Put back in the queue by" in words_of(api, f"{own}/report", ".decided")
    assert "Put version 1 back in the queue" in words_of(api, f"{own}?tab=details", ".timeline")
    assert "Flagged since it was approved: Long payment terms" in words_of(api, "review", "#queue")
    assert "Approved" in send(api, f"{contract}/decision", decision="approve", version=1).css_first(".verdict").text()


def test_a_saved_answer_that_is_out_of_date_says_so_above_it(api):
    contract = add(api)
    own = f"contracts/{contract}?answer={api.ask(contract, 'Which flags are open?')['audit_event']}"
    across = f"ask?answer={api.ask_all('Which contracts expire in the next 90 days?')['audit_event']}"
    assert not words_of(api, own, ".outdated")
    send(api, f"{contract}/corrections", field="governing_law", value="Ohio")
    for address in (own, across):
        assert "Ask again" in words_of(api, address, ".question + .outdated")
        assert words_of(api, address, "#panel").count("Out of date") == 1
