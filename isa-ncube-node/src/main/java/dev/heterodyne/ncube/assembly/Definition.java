package dev.heterodyne.ncube.assembly;

import java.util.List;

/** A function or a variable. Each is linked only if something uses it. */
public record Definition(String name, Binding binding, boolean isFunction, int alignment, List<Statement> body) {}
