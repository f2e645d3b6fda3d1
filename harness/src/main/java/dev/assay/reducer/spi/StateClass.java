package dev.assay.reducer.spi;

/** The classes into which a task's state is divided, in the order in which levels restore them. */
public enum StateClass {
  /** The things that the task works on, as they now stand. */
  REPOSITORY,
  /** What the user has required or forbidden. */
  CONSTRAINTS,
  /** The subtasks that have been completed. */
  SUBTASKS,
  /** What was decided earlier and still holds. */
  DECISIONS,
  /** The state in which the tools have been left. */
  TOOLS
}
