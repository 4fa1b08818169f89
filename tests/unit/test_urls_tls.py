"""Which servers must offer TLS. No name is looked up, and nothing is connected to."""

import socket

import pytest

from loaders import urls

ADDRESSES = {
    "public": ["93.184.216.34"],
    "public6": ["2606:2800:220:1::1"],
    "mapped": ["::ffff:93.184.216.34"],
    "both": ["10.0.0.1", "93.184.216.34"],
    "private": ["10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1", "fd00::1", "fe80::1%eth0", "::ffff:10.0.0.1"],
    "loopback": ["127.0.0.1", "::1"],
}


@pytest.fixture(autouse=True)
def made_up_names(monkeypatch):
    def look_up(host, port):
        if host not in ADDRESSES:
            raise socket.gaierror
        return [(0, 0, 0, "", (address, 0)) for address in ADDRESSES[host]]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    for name in ("PGHOST", "PGHOSTADDR", "PGSSLMODE"):
        monkeypatch.delenv(name, raising=False)


def must(url):
    return urls.must_require_tls(urls.parse_url(url))


@pytest.mark.parametrize("scheme", ["mysql", "mariadb+pymysql", "postgresql", "postgres"])
def test_only_a_server_on_the_internet_must(scheme):
    required = [host for host in [*ADDRESSES, "unknown", ""] if must(f"{scheme}://u@{host}/db")]
    assert required == ["public", "public6", "mapped", "both", "unknown"]
    assert must(f"{scheme}://u@loopback/db?host=public") and not must(f"{scheme}://u@public/db?host=loopback")


def test_the_url_can_settle_it():
    assert must("mysql://public/db?ssl_disabled=false") and must("postgresql:///db?host=/run/postgresql,public")
    for options in ("ssl_disabled=true", "unix_socket=/run/mysqld.sock"):
        assert not must(f"mysql://public/db?{options}")
    for options in ("sslmode=disable", "sslmode=verify-full", "sslrootcert=system", "hostaddr=loopback"):
        assert not must(f"postgresql://public/db?{options}")
    assert not must("mssql://public/db")


def test_the_environment_can_name_the_server_and_be_stricter_but_not_more_lenient(monkeypatch):
    monkeypatch.setenv("PGHOST", "public")
    monkeypatch.setenv("PGSSLMODE", "disable")
    assert must("postgresql:///db")
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    assert not must("postgresql:///db")
