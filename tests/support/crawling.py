import re
from html import unescape
from urllib.parse import parse_qsl, urljoin, urlsplit

from campaigns.web import rationing
from tests.support.archives import unpacked
from tests.support.controls import actors, cards

ADDRESS = re.compile(r'(?:href|src|hx-get|data-overview|data-tiles)="(/(?!static)[^"#]*)')


def fetched(client, address):
    """As text. A ZIP file is unpacked."""
    # A crawl outruns one account's share of the processor, and a refusal would prove nothing.
    rationing.RATIONS.clear()
    reply = client.get(address)
    assert reply.status_code != 429, address
    data = reply.getvalue()
    if data.startswith(b"PK"):
        data = b"\n".join(name.encode() + each for name, each in unpacked(data).items())
    return data.decode(errors="replace")


def crawl(client, *start, within="/"):
    """Every page, dialog, picture and download that links and tokens lead to, with live panels."""
    seen, waiting, found = set(), list(start), {}
    while waiting:
        # A map's script puts a square's place where the dash is.
        address = re.sub("/-$", "/0/0/0", waiting.pop())
        kind = re.sub(r"(?<=shipyard/)[^/]+|(?<=manual/).*|(?<=page=)\d+", "", address)
        if kind not in seen and address.startswith(within):
            seen.add(kind)
            found[address] = fetched(client, address)
            waiting += map(unescape, ADDRESS.findall(found[address]))
            waiting += cards(found[address])
            waiting += (urljoin(address, each) for each in actors(found[address]))
            if 'id="connection"' in found[address]:
                query = dict(parse_qsl(urlsplit(address).query), live="poll")
                found[address] += client.get(address, query).text
    return found
