package dev.heterodyne.compiler.builtins;

import java.util.List;

/** A function's name and parameters, as its mangled name tells them. */
record Signature(String name, List<Parameter> parameters) {}
