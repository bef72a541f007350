from ipaddress import ip_address

import pytest

from smallprint.reading.addresses import is_public

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.255.254 169.254.1.1 172.16.0.1 172.31.255.255 192.0.0.100
    192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 239.255.255.250 240.0.0.1 255.255.255.255
""".split()  # noqa: SIM905
PUBLIC = ["93.184.216.34", "172.32.0.1", "100.128.0.1"]
FORMS = ["{}", "::ffff:{}", "64:ff9b::{}"]


@pytest.mark.parametrize("form", FORMS)
def test_an_ipv4_address_is_judged_alike_in_every_form(form):
    assert [address for address in NOT_PUBLIC + PUBLIC if is_public(ip_address(form.format(address)), 80)] == PUBLIC


def test_only_global_unicast_ipv6_is_public():
    local = ["::", "::1", "fe80::1%eth0", "fc00::1", "fd12::1", "fec0::1", "ff0e::1", "2001:db8::1", "3fff::1"]
    tunnelled = ["::127.0.0.1", "::ffff:0:127.0.0.1", "64:ff9b:1::a00:1", "2002:7f00:1::", "2001:0:a00:1::1"]
    public = ["2606:2800:220:1::1"]
    assert [address for address in local + tunnelled + public if is_public(ip_address(address), 443)] == public
