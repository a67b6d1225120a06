"""The regions of a ReLU network, counted by width and bent by depth."""

from collections.abc import Mapping

import numpy as np

from basisnet.datasets import PLANE
from basisnet.figures import plane, plots, surfaces
from basisnet.figures.interactive import Interactive, Slider, View
from basisnet.figures.palette import GOLD, MUTED, TEAL
from basisnet.lessons.common.caching import cached_figure
from basisnet.lessons.common.two_classes import Classifier
from basisnet.network import Network
from basisnet.regions import linear_regions, most_regions


@cached_figure
def regions_by_width(fits: Mapping[int, Classifier]) -> Interactive:
    regions = {M: linear_regions(fit.network, PLANE) for M, fit in fits.items()}
    widths = list(fits)
    most, found = [most_regions(M) for M in widths], [len(regions[M]) for M in widths]

    def draw(width: int) -> View:
        these, data = regions[width], fits[width].data
        picture = [
            *plane.class_areas(these),
            plane.crease_lines(these, 1.2 if width <= 16 else 0.6),
            *plane.class_points(data.X, data.y, 4),
            plane.boundary_line(these, 2.5),
        ]
        counts = [
            plots.line(widths, most, colour=MUTED, dash="dash", name="most in the whole plane"),
            plots.line(widths, found, colour=TEAL, width=3, name="in the plot"),
            plots.points([width], [len(these)], colour=GOLD, size=13),
        ]
        return View(
            plane.plane_panel("Creases and boundary", picture, labels=None),
            plots.panel(
                "Regions",
                counts,
                plots.axis("width M", (0.85, 75), type="log", tickvals=widths),
                plots.axis("", (1, 3200), type="log", tickvals=[1, 10, 100, 1000], tickformat=","),
                height=320,
            ),
            readout=f"{len(these):,} regions in the plot, of at most {most_regions(width):,}.",
        )

    return Interactive(
        draw,
        [Slider("width", "Width M", widths, start=16)],
        description="Networks trained on two spirals. Their straight creases cut the plot into "
        "polygons, and the boundary turns only where it meets a crease. The number of polygons "
        "grows about as the square of the width, and never passes the limit for the whole plane.",
        stages=[{"width": width} for width in (3, 8, 16, 64)],
    )


def bent_creases(net: Network) -> Interactive:
    """A network with two hidden layers, whose second layer appears a unit at a time."""
    (W1, W2, _), (beta1, beta2, _) = net.weights, net.biases
    first_layer = Network([W1, W2], [beta1, beta2], "relu")  # its outputs are the next layer's z
    inputs = [first_layer.with_last_layer(w, beta) for w, beta in zip(W2.T, beta2, strict=True)]
    tiles = [linear_regions(z, PLANE) for z in inputs]
    bends = [plane.boundary_paths(regions) for regions in tiles]

    def draw(added: int) -> View:
        j = max(added - 1, 0)
        z, newest = inputs[j], bends[j] if added else []
        heights = z(np.vstack([r.vertices for r in tiles[j]]))
        clearance = 0.01 * np.ptp(heights)
        limits = (heights.min() - clearance, heights.max() + 2 * clearance)
        folds = surfaces.raised(plane.crease_paths(tiles[j], whole=False), z, clearance)
        solid = [
            surfaces.score_surface(z, tiles[j]),
            *surfaces.levels({0: "0"}),
            plane.strokes(folds, 3, colour=MUTED, width=3),
            plane.strokes(surfaces.raised(newest, z, clearance), 3, colour=GOLD, width=9),
        ]
        above = [
            plane.crease_lines(tiles[j], 1.5, name="layer 1"),
            plane.strokes([p for paths in bends[:j] for p in paths], colour=GOLD, width=2),
            plane.strokes(newest, colour=GOLD, width=4.5, name="layer 2"),
        ]
        so_far = (
            Network([W1, W2[:, :added], np.ones((added, 1))], [beta1, beta2[:added], [0]], "relu")
            if added
            else z
        )
        return View(
            surfaces.landscape(
                f"The input z of second-layer unit {j + 1}",
                solid,
                limits,
                (0.25, -1.4, 1.0),
                tall=0.5,
            ),
            plane.plane_panel("Creases", above, labels=None),
            readout=f"{len(linear_regions(so_far, PLANE))} regions in the plot.",
        )

    steps = range(len(inputs) + 1)
    return Interactive(
        draw,
        [Slider("added", "Second-layer units", steps, start=1)],
        description="A second-layer unit creases where its input is zero. That input is already a "
        "folded surface, so from above the new crease is a bent line, which turns wherever it "
        "crosses one of the first layer's straight creases.",
        stages=[{"added": added} for added in steps],
        columns=(3, 2),
    )
