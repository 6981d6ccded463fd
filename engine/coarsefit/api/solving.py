"""From a series to its parts, and to the fit of what they leave."""

from dataclasses import replace

from coarsefit.analyses.ringing import are_needed, rings_at_one_of
from coarsefit.analyses.section import Section, Solution
from coarsefit.api.presets import Preset
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.data.series import Series
from coarsefit.models.build import build_model
from coarsefit.selection.parts.corrections import corrected, solved_between_jumps
from coarsefit.selection.parts.records import PartsAnswer
from coarsefit.selection.parts.room import Room, room_beside
from coarsefit.selection.parts.separation import Separation, separate
from coarsefit.selection.survey.scales import scales_of


def solve(preset: Preset, series: Series, options: Options, control: Control) -> tuple[Solution, Separation]:
    separation = separate(series, _rooms(preset, series), options, control)
    if preset.choose:
        solution, separation = preset.choose(preset.solve, separation, options, control)
    else:
        solution, separation = solved_between_jumps(preset.solve, separation, options, control)
    if solution.explains & {part.kind for part in separation.parts}:
        return solve(replace(preset, parts=preset.parts - solution.explains), series, options, control)
    cycles = [cycle for column in separation.columns for cycle in column.fitted.cycles]
    if "cycle" in preset.parts and rings_at_one_of(solution.fit, cycles):
        without = solve(replace(preset, parts=preset.parts - {"cycle"}), series, options, control)
        if not are_needed(cycles, solution.fit, without[0].fit):
            return without
    scales = [
        scale
        for k, column in enumerate(separation.columns)
        if column.survey
        for scale in scales_of(separation.series, k, column.survey, options.level)
    ]
    findings = [column.finding for column in separation.columns]
    section = solution.section | Section([PartsAnswer(parts=separation.parts, scales=scales)], findings)
    return replace(solution, fit=corrected(solution.fit, separation), section=section), separation


def _rooms(preset: Preset, series: Series) -> list[Room]:
    inputs = tuple(series.inputs)
    if not (preset.formulas and preset.parts):
        return [Room(preset.parts, inputs=inputs)] * series.columns
    model = build_model(preset.formulas(series.domain), series.columns, (), series.inputs)
    rooms = [room_beside(model, k) for k in range(series.columns)]
    return [replace(room, kinds=room.kinds & preset.parts, inputs=inputs) for room in rooms]
