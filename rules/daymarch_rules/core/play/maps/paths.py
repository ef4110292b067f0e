"""The best way between two places, going only by what players know."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from daymarch_rules.core.model.expedition import Preference
from daymarch_rules.core.model.map import Link, Place
from daymarch_rules.core.play.maps.atlas import Atlas, seen_features
from daymarch_rules.core.play.maps.hexes import HexGrid
from daymarch_rules.core.runtime.ground import Ground

# In hexes more than the straight way has. Most paths lie in the first, which is quick to read.
SHORT_DETOUR, LONGEST_DETOUR = 4, 30
NEAR = 30  # Hexes. Further than this, the first would seldom settle it.
_OFF_THE_ROAD = 4  # Times the cost, for a course that keeps to roads.
_TIE_BREAK = 1e-6


Step = tuple[str, str, float]
"""From, to, and what it costs."""


class Path(NamedTuple):
    places: list[str]
    """After the first."""
    cost: float


class _Hex(NamedTuple):
    """What it costs to enter: across country, if it can be, and by a way from each neighbour."""

    id: str
    usual: float | None
    by_ways: tuple[tuple[str, float | None], ...]


def cost_of(ground: Ground, by: Preference) -> float:
    if by == "straight":
        return float(ground.miles)
    hours = float(ground.miles) / ground.speed
    return hours * _OFF_THE_ROAD if by == "road" and not ground.on_a_way else hours


def find_path(atlas: Atlas, start: str, end: str, by: Preference) -> Path | None:
    if (grid := atlas.grid) is None:
        return _shortest(_between_points(atlas, by), start, end)
    distance, detour = grid.distance(start, end), LONGEST_DETOUR
    if distance <= NEAR:
        path = _between_hexes(atlas, grid, start, end, by, SHORT_DETOUR)
        if path is not None:
            # A path of more steps than this costs more, even if it is all road.
            fastest = 1 if by == "straight" else max(atlas.legend.speed("road"), 1)
            detour = min(int(path.cost * fastest / float(atlas.map.miles)) - distance, detour)
        if detour <= SHORT_DETOUR:
            return path
    return _between_hexes(atlas, grid, start, end, by, detour)


def _between_points(atlas: Atlas, by: Preference) -> Iterator[Step]:
    for place in atlas.every_place():
        for link in place.links if place.visibility == "public" else ():
            if (ground := atlas.step(place.id, link.to)) is not None:
                yield place.id, link.to, cost_of(ground, by)


def _between_hexes(
    atlas: Atlas, grid: HexGrid, start: str, end: str, by: Preference, detour: int
) -> Path | None:
    """Over every hex that may be there, since players cannot tell where the map ends."""
    ids = list(grid.between(start, end, detour))
    atlas.fetch(ids)
    places = {id: atlas.known(id) for id in ids}
    missing = {id for place in places.values() if place for id in place.edge or ()} - {start}
    costs: dict[object, float | None] = {}

    def cost(place: Place | None, link: Link | None) -> float | None:
        sort = place and (place.terrain, *seen_features(place)), link and tuple(link.ways or ())
        if sort not in costs:
            ground = atlas.crossing(place, link)
            costs[sort] = None if ground is None else cost_of(ground, by)
        return costs[sort]

    def hex_of(id: str, place: Place | None) -> _Hex:
        links = place.links if place else ()
        ways = (link for link in links if link.ways and link.visibility == "public")
        return _Hex(id, cost(place, None), tuple((link.to, cost(place, link)) for link in ways))

    hexes = tuple(hex_of(id, place) for id, place in places.items() if id not in missing)
    path = _across(grid, start, end, hexes)
    return path and Path(list(path.places), path.cost)


@lru_cache(maxsize=8)  # A course is plotted to check it, and again to follow it.
def _across(grid: HexGrid, start: str, end: str, hexes: tuple[_Hex, ...]) -> Path | None:
    ids, off_the_line = {each.id for each in hexes}, _distance_from_line(grid, start, end)

    def steps() -> Iterator[Step]:
        for id, usual, by_ways in hexes:
            ways, tie_break = dict(by_ways), _TIE_BREAK * off_the_line(id)
            for near in grid.neighbours(id):
                if near in ids and (cost := ways.get(near) or usual) is not None:
                    yield near, id, cost + tie_break

    return _shortest(steps(), start, end)


def _shortest(steps: Iterator[Step], start: str, end: str) -> Path | None:
    import networkx  # It takes 11 MB, which a process with no maps is spared.

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from((start, end))
    graph.add_weighted_edges_from(steps)
    try:
        cost, places = networkx.bidirectional_dijkstra(graph, start, end)
    except networkx.NetworkXNoPath:
        return None
    return Path(places[1:], cost)


def _distance_from_line(grid: HexGrid, start: str, end: str) -> Callable[[str], float]:
    """Of paths that cost the same, the one nearest a straight line is what a person would draw."""
    (x0, y0), (x1, y1) = grid.centre(start), grid.centre(end)
    length = hypot(x1 - x0, y1 - y0) or 1

    def distance(id: str) -> float:
        x, y = grid.centre(id)
        return abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / length

    return distance
