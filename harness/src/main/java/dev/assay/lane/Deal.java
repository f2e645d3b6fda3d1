package dev.assay.lane;

import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.run.Run;
import dev.assay.task.TaskFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which trajectories fall to a lane. They are dealt round the lanes task by task, so that a task's
 * arms run close together in time. The arms take turns to go first, by the task's hash rank.
 */
final class Deal {
  private final Lane lane;
  private final List<Cell> cells;
  private final int trials;
  private final int[] ranks;

  /** A trajectory of a task, with its place in that trial's order of arms, from 1. */
  record Seat(Cell cell, int trial, int position) {}

  Deal(Run run, Layout layout, Lane lane) throws IOException {
    this.lane = lane;
    this.cells =
        layout.cells().stream()
            .map(Layout.Source::cell)
            .filter(cell -> cell.model().equals(lane.model()))
            .toList();
    this.trials = run.spec().trials();
    this.ranks = run.store().read(TaskFiles.RANKS, int[].class);
  }

  boolean hasSeats(int batch) {
    return IntStream.range(
            batch * TaskFiles.BATCH_SIZE,
            Math.min(ranks.length, (batch + 1) * TaskFiles.BATCH_SIZE))
        .anyMatch(task -> !seats(task).isEmpty());
  }

  List<Seat> seats(int task) {
    int perTask = trials * cells.size();
    List<Seat> seats = new ArrayList<>();
    for (int seat = Math.floorMod(lane.index() - (long) task * perTask, lane.of());
        seat < perTask;
        seat += lane.of()) {
      int trial = seat / cells.size();
      int position = seat % cells.size();
      seats.add(
          new Seat(
              cells.get((ranks[task] + trial + position) % cells.size()), trial + 1, position + 1));
    }
    return seats;
  }
}
