package dev.heterodyne.hsail.model;

import java.util.List;

/**
 * A module for the large model and the full profile that rounds to nearest by default.
 *
 * @param entries variables, routines and pragmas, each defined before it is used
 */
public record HsailModule(String name, List<Statement> entries) {}
