#!/usr/bin/env python3
"""Fits the built-in partition sums: fit_partition_sums.py FOLDER > src/radiance/spectroscopy/partition_fits.hpp

FOLDER holds isotopologues.csv and q_tips2025_{h2o,co2,co}.csv. Needs NumPy. Each fit's error goes to standard error.
"""

import argparse
import csv
import sys
import textwrap
from pathlib import Path

import numpy as np
from numpy.polynomial import Chebyshev
from numpy.typing import NDArray

Array = NDArray[np.float64]

COLDEST = 70
TERMS = 24
DECIMALS = 8
HEADER = """\
// Written by scripts/fit_partition_sums.py. Our fits to the total internal partition sums TIPS-2025 of Gamache and
// others, with HITRAN's molar masses, both as published in HAPI 1.3.0.0. See docs/radiance/spectroscopy.md.
#pragma once

#include <array>

namespace fulgor::radiance {{

constexpr double kColdestFit = {coldest};

struct PartitionFit {{
  int molecule, isotopologue;
  double molar_mass, hottest;
  /// ln Q as a Chebyshev series in ln T, from kColdestFit to `hottest`, in units of kFitUnit.
  std::array<int, {terms}> series;
}};

constexpr double kFitUnit = 1e-{decimals};

// clang-format off
constexpr std::array<PartitionFit, {count}> kPartitionFits{{{{
{rows}
}}}};
// clang-format on

}}  // namespace fulgor::radiance"""


def lagrange(nodes: Array, values: Array, at: Array) -> Array:
    """Through the four nearest nodes."""
    first = np.clip(np.searchsorted(nodes, at) - 2, 0, len(nodes) - 4)
    total = np.zeros_like(at)
    for i in range(4):
        weights = [(at - nodes[first + j]) / (nodes[first + i] - nodes[first + j]) for j in range(4) if j != i]
        total += values[first + i] * np.prod(weights, axis=0)
    return total


def fit(nodes: Array, sums: Array) -> tuple[list[int], float]:
    """The series, and its worst relative error in Q(T) / Q(296) at every kelvin."""
    domain = np.log([COLDEST, nodes[-1]])
    # The nodes alone are too sparse at the cold end, where the series would swing between them.
    logs = np.interp(np.cos(np.linspace(0, np.pi, 4000)), [-1, 1], domain)
    best = Chebyshev.fit(logs, np.log(lagrange(nodes, sums, np.exp(logs))), TERMS - 1, domain)
    series = np.round(best.coef * 10**DECIMALS)
    kelvins = np.arange(COLDEST, nodes[-1] + 1)
    errors = Chebyshev(series / 10**DECIMALS, domain)(np.log(kelvins)) - np.log(lagrange(nodes, sums, kelvins))
    return [int(term) for term in series], float(np.abs(errors - errors[296 - COLDEST]).max())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    rows = []
    for entry in csv.DictReader((folder / "isotopologues.csv").read_text().splitlines()):
        if entry["molecule"] not in ("H2O", "CO2", "CO"):
            continue
        table = np.genfromtxt(folder / f"q_tips2025_{entry['molecule'].lower()}.csv", delimiter=",", names=True)
        sums = table[f"iso{entry['isotopologue_id']}"]
        nodes = table["T_K"][np.isfinite(sums)]
        series, error = fit(nodes, sums[np.isfinite(sums)])
        print(f"{entry['isotopologue']:16} to {nodes[-1]:.0f} K: {error:.2e}", file=sys.stderr)
        fields = [entry["molecule_id"], entry["isotopologue_id"], entry["molar_mass_g_mol"], f"{nodes[-1]:.0f}"]
        row = f"{{{', '.join(fields)}, {{{', '.join(map(str, series))}}}}},"
        rows.append(textwrap.fill(row, 120, initial_indent="  ", subsequent_indent="    "))
    print(HEADER.format(coldest=COLDEST, terms=TERMS, decimals=DECIMALS, count=len(rows), rows="\n".join(rows)))


if __name__ == "__main__":
    main()
