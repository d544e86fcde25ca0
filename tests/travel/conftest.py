"""Stand-ins for Amap and OSRM on this machine, written from their documentation."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from tourkg.core.coordinates import distance_km
from tourkg.services import http


def _point(text):
    return tuple(map(float, text.split(",")))


def _metres(a, b):
    return round(1500 * distance_km(_point(a), _point(b)))


class Service(HTTPServer):
    key = "0123456789abcdef-test-key"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.asked, self.geocodes = [], {}
        self.script = []  # for each coming request: None to answer, an Amap code, or a status and a body
        self.table_size, self.unreachable, self.off_map = 100, set(), set()

    def answer(self, path, query):
        self.asked.append((path, query))
        scripted = self.script.pop(0) if self.script else None
        if isinstance(scripted, tuple):
            return scripted
        if path.startswith("/table/v1/"):
            return self._table(path.rpartition("/")[2].split(";"), query)
        if code := scripted or (query.get("key") != self.key and "10001"):
            return 200, {"status": "0", "infocode": code, "info": f"REFUSED {query.get('key')}"}
        return 200, {"status": "1", "infocode": "10000", "info": "OK"} | self._amap(path, query)

    def _amap(self, path, query):
        if path == "/v3/geocode/geo":
            return {"geocodes": self.geocodes.get(query["address"], [])}
        if path == "/v3/distance":
            lengths = [_metres(one, query["destination"]) for one in query["origins"].split("|")]
            rows = [
                {"origin_id": str(n), "distance": str(m), "duration": str(m // 10)} for n, m in enumerate(lengths, 1)
            ]
            return {"results": rows[::-1]}
        metres = _metres(query["origin"], query["destination"])
        if path == "/v3/direction/walking":
            return {"route": {"paths": [{"distance": str(metres), "duration": str(metres)}]}}
        assert path == "/v3/direction/transit/integrated" and query["city"]
        transits = [{"duration": "2400", "distance": "9000"}, {"duration": "1800", "distance": []}]
        return {"route": {"distance": str(metres), "transits": transits if metres > 3000 else []}}

    def _table(self, points, query):
        starts, ends = ([points[int(at)] for at in query[side].split(";")] for side in ("sources", "destinations"))
        if len(starts) * len(ends) > self.table_size**2:
            return 400, {"code": "TooBig", "message": "Too many table coordinates"}
        metres = [[None if {a, b} & self.unreachable else _metres(a, b) for b in ends] for a in starts]
        body = {"code": "Ok", "distances": metres, "durations": [[m and m / 10 for m in row] for row in metres]}
        for name, side in (("sources", starts), ("destinations", ends)):
            body[name] = [{"distance": 50_000 if one in self.off_map else 12} for one in side]
        return 200, body


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        status, body = self.server.answer(unquote(url.path), dict(parse_qsl(url.query)))
        self.send_response(status)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch, tour):
    (tour.workspace.root / "cache" / "services.sqlite").unlink(missing_ok=True)
    with Service() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name, value in {"AMAP_URL": server.url, "OSRM_URL": server.url, "AMAP_KEY": server.key}.items():
            monkeypatch.setenv(f"TOURKG_{name}", value)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(http, "WAITS_S", (0,) * len(http.WAITS_S))
        monkeypatch.setattr("tourkg.services.amap.REQUESTS_PER_SECOND", 1000)
        yield server
        server.shutdown()


@pytest.fixture
def beijing(tour, write_csv):
    rows = [
        (1, "天安门", "", "北京", 116.391349, 39.907375),
        (2, "景山公园", "煤山", "北京", 116.3903, 39.9245),
        (3, "天坛公园", "", "北京", 116.4066, 39.8822),
        (4, "颐和园", "", "北京", 116.2693, 39.9986),
    ]
    tour.load_attractions(write_csv("pois.csv", "id,name,aliases,city,lon,lat", *rows), crs="wgs84")
    return tour


@pytest.fixture
def travel(tour):
    """The TRAVEL edges, sorted."""
    cypher = "MATCH (a)-[t:TRAVEL]->(b) RETURN a.id, b.id, t.mode, t.km, t.minutes ORDER BY a.id, b.id, t.mode"
    return lambda: [tuple(row.values()) for row in tour.query(cypher)]
