package dev.heterodyne.pacdsp.isa;

import dev.heterodyne.pacdsp.isa.Operation.Use;
import dev.heterodyne.pacdsp.isa.Rule.Violation;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a whole program to every rule. */
public final class CodeRules {
    /** A violation, and the number of the packet at fault. */
    public record Fault(int packet, Violation violation) {}

    /** A result on its way. */
    private record Flight(Opcode opcode, Register register, int index, int latency) {}

    private final List<Packet> packets;
    private final Map<String, Integer> labels;

    private CodeRules(List<Packet> packets, Map<String, Integer> labels) {
        this.packets = packets;
        this.labels = labels;
    }

    /** The first fault, or null. Each label is the number of a packet. */
    public static @Nullable Fault check(List<Packet> packets, Map<String, Integer> labels) {
        var rules = new CodeRules(packets, labels);
        Set<Integer> labelled = new HashSet<>(labels.values());
        for (int at = 0; at < packets.size(); at++) {
            Violation violation = PacketRules.check(packets.get(at));
            violation = violation != null ? violation : rules.undefinedLabel(packets.get(at));
            Fault fault = violation != null ? new Fault(at, violation) : rules.delaySlots(at, labelled);
            if (fault != null) {
                return fault;
            }
        }
        for (int at = 0; at < packets.size(); at++) {
            Fault fault = rules.latencies(at);
            if (fault != null) {
                return fault;
            }
        }
        return null;
    }

    private @Nullable Violation undefinedLabel(Packet packet) {
        for (Slot slot : Slot.ALL) {
            Operation operation = packet.at(slot);
            for (Operand operand : operation == null ? List.<Operand>of() : operation.operands()) {
                if (operand instanceof Operand.Label(String name)
                        && labels.getOrDefault(name, packets.size()) >= packets.size()) {
                    return Rule.OPERAND.because("no packet has the label " + name);
                }
            }
        }
        return null;
    }

    private @Nullable Fault delaySlots(int at, Set<Integer> labelled) {
        if (packets.get(at).branch() == null) {
            return null;
        } else if (at + Opcode.DELAY_SLOTS >= packets.size()) {
            return new Fault(at, Rule.DELAY_SLOT.because("the code ends within the delay slots of this branch"));
        }
        for (int i = at + 1; i <= at + Opcode.DELAY_SLOTS; i++) {
            String where = " is in delay slot " + (i - at) + " of a branch";
            if (packets.get(i).branch() != null || labelled.contains(i)) {
                return new Fault(i, Rule.DELAY_SLOT.because((labelled.contains(i) ? "a label" : "a branch") + where));
            } else if (packets.get(i).synchronises()) {
                return new Fault(i, Rule.SYNCHRONISATION.because("a system or atomic operation" + where));
            }
        }
        return null;
    }

    private @Nullable Fault latencies(int at) {
        for (Slot slot : Slot.ALL) {
            Operation operation = packets.get(at).at(slot);
            if (operation != null && operation.opcode().latency() > 1) {
                for (Use write : operation.writes()) {
                    Register register = write.register();
                    Fault fault = follow(
                            new Flight(operation.opcode(), register, register.index(slot), write.delay()), at, 1);
                    if (fault != null) {
                        return fault;
                    }
                }
            }
        }
        return null;
    }

    /** Looks at whatever may issue after a packet, at which time the result has been under way for {@code age}. */
    private @Nullable Fault follow(Flight flight, int after, int age) {
        if (age >= flight.latency()) {
            return null;
        }
        Operation branch = after < Opcode.DELAY_SLOTS
                ? null
                : packets.get(after - Opcode.DELAY_SLOTS).branch();
        if (branch != null) {
            Operand.Label target = branch.target();
            if (target == null) {
                return late(after, flight, "is still under way at the target of " + branch.opcode());
            }
            Fault fault = arrive(flight, Objects.requireNonNull(labels.get(target.name())), age);
            if (fault != null || (!branch.isGuarded() && branch.opcode() != Opcode.LBCB)) {
                return fault;
            }
        }
        return after + 1 < packets.size() ? arrive(flight, after + 1, age) : null;
    }

    private @Nullable Fault arrive(Flight flight, int at, int age) {
        for (Slot slot : Slot.ALL) {
            Operation operation = packets.get(at).at(slot);
            if (operation == null) {
                continue;
            }
            for (Use read : operation.reads()) {
                if (read.register().index(slot) == flight.index() && age + read.delay() < flight.latency()) {
                    return late(at, flight, "is read after " + age);
                }
            }
            for (Use write : operation.writes()) {
                if (write.register().index(slot) == flight.index() && age + write.delay() <= flight.latency()) {
                    return late(at, flight, "is written again after " + age);
                }
            }
        }
        return follow(flight, at, age + 1);
    }

    private static Fault late(int at, Flight flight, String what) {
        return new Fault(
                at,
                Rule.LATENCY.because("the result of " + flight.opcode().mnemonic() + " takes " + flight.latency()
                        + " packets to reach " + flight.register() + ", and " + what));
    }
}
