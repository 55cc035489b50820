"""Where a request comes from: this machine, a proxy, or another site's page in a browser."""

from ipaddress import IPv6Address, ip_address

from flask import Request

_FORWARDING_HEADERS = {"forwarded", "via", "x-real-ip", "x-client-ip", "true-client-ip"}


def is_local(request: Request) -> bool:
    """A proxy on this host is a local peer too, and so is a page whose name was rebound to it."""
    names = (name.lower() for name in request.headers.keys())  # noqa: SIM118
    if any(name in _FORWARDING_HEADERS or name.startswith("x-forwarded-") for name in names):
        return False
    host = request.headers.get("Host", "").lower()
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return _is_loopback(request.remote_addr or "") and (name == "localhost" or _is_loopback(name))


def is_cross_site(request: Request) -> bool:
    """Whether another site's page made the browser send this, other than by a link.

    Browsers say so in headers that pages cannot set. Other clients send neither header, and carry
    no visitor's authority that could be borrowed.
    """
    if site := request.headers.get("Sec-Fetch-Site"):
        followed_link = (
            request.method == "GET" and request.headers.get("Sec-Fetch-Mode") == "navigate"
        )
        return site not in {"same-origin", "none"} and not followed_link
    # Over plain HTTP, browsers send only the origin.
    return request.origin is not None and request.origin.partition("://")[2] != public_host(request)


def public_host(request: Request) -> str:
    return _forwarded(request, "Host") or request.host


def public_scheme(request: Request) -> str:
    return "https" if _forwarded(request, "Proto") == "https" else request.scheme


def _forwarded(request: Request, what: str) -> str:
    return request.headers.get(f"X-Forwarded-{what}", "").partition(",")[0].strip()


def _is_loopback(text: str) -> bool:
    try:
        address = ip_address(text)
    except ValueError:
        return False
    return ((isinstance(address, IPv6Address) and address.ipv4_mapped) or address).is_loopback
