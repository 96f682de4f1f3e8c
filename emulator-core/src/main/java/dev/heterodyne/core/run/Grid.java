package dev.heterodyne.core.run;

/**
 * The work-items of a launch. Sizes in unused dimensions are 1, and grid sizes are unsigned. Where a grid size is no
 * multiple of the group size, the last group has fewer work-items.
 */
public record Grid(int dimensions, int groupX, int groupY, int groupZ, int gridX, int gridY, int gridZ) {}
