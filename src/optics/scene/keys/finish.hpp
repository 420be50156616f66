// The keys of finishes.
#pragma once

#include "optics/scene/keys/material.hpp"
#include "optics/scene/keys/scatter.hpp"

namespace fulgor::optics {

void describe(auto& table, Layer& layer) {
  table.title("Film", "A layer of a coating.");
  table.rare("material", layer.material, {"The name of the film's material"});
  if (table.when(layer.material.empty())) {
    table.required("index", layer.index,
                   {"The film's refractive index", kRefractiveIndex, "required without `material`"});
    table.rare("extinction", layer.extinction, {"k of the film's index n + ik", kExtinction});
  }
  table.required("thickness", layer.thickness, {"The film's thickness, in nm", above_zero(1e6)});
}

void describe(auto& table, CoatingTable& coating) {
  table.title("CoatingTable", "A measured coating.");
  table.rare("wavelengths", coating.wavelengths,
             {"Wavelengths in nm. Leave them out if the coating does not vary with wavelength", rising(0, 1, 1e9)});
  table.rare("angles", coating.angles,
             {"Angles of incidence. Leave them out if the coating does not vary with angle", rising(0, 0, 90)});
  table.required("rs", coating.rs,
                 {"The reflectance for s polarisation, angle by angle for each wavelength", kFraction});
  table.required("rp", coating.rp, {"The reflectance for p polarisation", kFraction});
  table.rare("ts", coating.ts, {"The transmittance for s polarisation", kFraction});
  table.rare("tp", coating.tp, {"The transmittance for p polarisation", kFraction});
}

void describe(auto& table, Polarizer& polarizer) {
  table.title("Polarizer", "A linear polariser.");
  table.optional("axis", polarizer.axis, {"The direction of the field that it passes", kCoordinate});
  table.rare("leak", polarizer.leak, {"The share of the crossed polarisation's power that it passes", kFraction});
}

void describe(auto& table, Retarder& retarder) {
  table.title("Retarder", "A wave plate.");
  table.optional("axis", retarder.axis, {"The fast axis", kCoordinate});
  table.optional("waves", retarder.waves, {"The retardance, in waves", between(-1e3, 1e3)});
  table.rare("wavelength", retarder.wavelength,
             {"If given, the retardance holds at this wavelength, and goes as 1 / wavelength", kWavelength});
}

void describe(auto& table, GratingOrder& order) {
  table.title("GratingOrder", "An order of a grating, and the fractions of the power that it gets.");
  table.required("order", order.order, {"The diffraction order", between(-1e6, 1e6)});
  table.rare("reflect", order.reflect, {"The order's efficiency in reflection", kFraction});
  table.rare("transmit", order.transmit, {"The order's efficiency in transmission", kFraction});
}

void describe(auto& table, Grating& grating) {
  table.title("Grating", "A ruled face.");
  table.required("lines_per_mm", grating.lines_per_mm, {"The groove density", above_zero(1e6)});
  table.rare("axis", grating.axis,
             {"The direction across the grooves. Positive orders are turned towards it", kCoordinate});
  table.required("orders", grating.orders,
                 {"A list of the orders that get light", ValidRange{}.with_entries(1, kMaxRows)});
}

void describe(auto& table, Finish& finish) {
  table.title("Finish", "What a face does to light.");
  table.rare("reflect", finish.reflect,
             {"The specular reflectance. What is neither reflected nor transmitted is absorbed", kFraction});
  table.rare("transmit", finish.transmit, {"The specular transmittance", kFraction});
  table.rare("coating", finish.coating,
             {"A list of films, outermost first. `[]` is a bare face", entries_up_to(kMaxRows)});
  table.rare("metal", finish.metal,
             {"The name of an opaque material. From either side, light meets the films and then the metal"});
  if (!table.from_file(finish, {"A measured coating. It holds from within at the refracted angle, and has no phases. "
                                "Past its ends the nearest row is taken, with a warning"}))
    table.rare("table", finish.table, {"A measured coating's values, in place of `file`"});
  table.rare("scatter", finish.scatter,
             {"One [scatter model](docs/optics/finishes.md#scatter), or a list",
              entries_up_to(8),
              {},
              "Scatter | list[Scatter]"});
  table.rare("polarizer", finish.polarizer, {"A linear polariser"});
  table.rare("retarder", finish.retarder, {"A wave plate"});
  table.rare("grating", finish.grating, {"A diffraction grating"});
  table.rare("focal_length", finish.focal_length,
             {"Makes a flat, thin face an [ideal lens](docs/optics/finishes.md#ideal-lenses). It is negative for one "
              "that diverges",
              kCoordinate});
}

}  // namespace fulgor::optics
