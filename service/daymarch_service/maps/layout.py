"""Where each place is drawn. It goes only by the places that the reader may see."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from math import dist

from daymarch_rules.core.model.map import Place
from daymarch_rules.core.play.maps.hexes import HexGrid

Point = tuple[float, float]

HEX_SPACING = 72
POINT_SPACING = 150
_MEASURED_POINTS = 200


def hex_centres(grid: HexGrid, ids: Iterable[str]) -> dict[str, Point]:
    return {id: _scaled(grid.centre(id), HEX_SPACING) for id in ids}


def point_centres(places: Mapping[str, Place]) -> dict[str, Point]:
    """Points with no `x` and `y` go under the rest, in columns by their links."""
    import networkx  # It takes 11 MB, which a worker with no maps is spared.

    given = {id: (p.x, p.y) for id, p in places.items() if p.x is not None and p.y is not None}
    some = list(given.values())[:_MEASURED_POINTS]
    gaps = sorted(filter(None, (dist(*pair) for pair in combinations(some, 2))))
    # A gap that is usual between near neighbours, which one close pair does not decide.
    scale = POINT_SPACING / gaps[min(len(some) // 2, len(gaps) - 1)] if gaps else 1
    centres = {id: _scaled(point, scale) for id, point in given.items()}
    left = min((x for x, _ in centres.values()), default=0)
    top = max((y + POINT_SPACING for _, y in centres.values()), default=0)
    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from(id for id in places if id not in given)
    graph.add_edges_from(
        [(id, link.to) for id in graph for link in places[id].links if link.to in graph]
    )
    for ids in networkx.connected_components(graph):
        # From one end, so that a chain of points reads from left to right.
        end = min(list(networkx.bfs_layers(graph, min(ids)))[-1])
        layers = list(networkx.bfs_layers(graph, end))
        tallest, row = max(map(len, layers)), POINT_SPACING * 0.7
        for column, layer in enumerate(layers):
            for index, id in enumerate(sorted(layer)):
                bend = (
                    column * POINT_SPACING + 25 * (index % 2),
                    index + (tallest - len(layer)) / 2,
                )
                centres[id] = left + bend[0], top + bend[1] * row
        top += tallest * row
    return centres


def _scaled(point: Point, by: float) -> Point:
    return point[0] * by, point[1] * by
