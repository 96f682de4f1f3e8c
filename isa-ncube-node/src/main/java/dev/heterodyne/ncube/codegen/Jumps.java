package dev.heterodyne.ncube.codegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Removes the jumps that selection writes freely: those to jumps, to the next step, and round another jump. */
final class Jumps {
    /** Chains are short, and an empty loop is one without an end. */
    private static final int LONGEST_CHAIN = 16;

    private Jumps() {}

    static List<Step> tidy(List<Step> steps) {
        List<Step> tidied = steps;
        for (int before = Integer.MAX_VALUE; tidied.size() < before; ) {
            before = tidied.size();
            tidied = shorten(dropUnreached(thread(tidied)));
        }
        return tidied;
    }

    private static List<Step> thread(List<Step> steps) {
        Map<Integer, Step> following = new HashMap<>();
        Step next = new Step.Return();
        for (Step step : steps.reversed()) {
            if (step instanceof Step.Label(int number)) {
                following.put(number, next);
            } else {
                next = step;
            }
        }
        List<Step> threaded = new ArrayList<>(steps.size());
        for (Step step : steps) {
            int label = targetOf(step);
            for (int i = 0; i < LONGEST_CHAIN && following.get(label) instanceof Step.Jump jump; i++) {
                label = jump.label();
            }
            threaded.add(
                    step instanceof Step.Branch branch
                            ? new Step.Branch(branch.condition(), branch.opposite(), label)
                            : step instanceof Step.Jump ? new Step.Jump(label) : step);
        }
        return threaded;
    }

    private static int targetOf(Step step) {
        return step instanceof Step.Jump jump ? jump.label() : step instanceof Step.Branch branch ? branch.label() : -1;
    }

    private static List<Step> dropUnreached(List<Step> steps) {
        Set<Integer> targets = new HashSet<>();
        for (Step step : steps) {
            targets.add(targetOf(step));
        }
        List<Step> kept = new ArrayList<>(steps.size());
        boolean reached = true;
        for (Step step : steps) {
            if (step instanceof Step.Label(int number) ? targets.contains(number) : reached) {
                kept.add(step);
                reached = !(step instanceof Step.Jump || step instanceof Step.Return);
            }
        }
        return kept;
    }

    private static List<Step> shorten(List<Step> steps) {
        List<Step> kept = new ArrayList<>(steps.size());
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            if (step instanceof Step.Branch branch
                    && steps.get(i + 1) instanceof Step.Jump jump
                    && isAt(steps, i + 2, branch.label())) {
                kept.add(new Step.Branch(
                        /* condition= */ branch.opposite(), /* opposite= */ branch.condition(), jump.label()));
                i++;
            } else if (!isAt(steps, i + 1, targetOf(step))) {
                kept.add(step);
            }
        }
        return kept;
    }

    private static boolean isAt(List<Step> steps, int position, int label) {
        for (int i = position; label >= 0 && i < steps.size() && steps.get(i) instanceof Step.Label(int number); i++) {
            if (number == label) {
                return true;
            }
        }
        return false;
    }
}
