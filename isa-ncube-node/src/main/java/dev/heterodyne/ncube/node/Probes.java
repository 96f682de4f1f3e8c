package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.GuestException;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.ncube.link.Image;

/** What lifted code calls. */
final class Probes {
    /** The node has used up its cycles. It can go on from the same instruction. */
    static final class LimitReached extends GuestException {}

    /** The checks whose failure is a fault. */
    enum Check {
        ADDRESS,
        STACK_POINTER,
        DIVISOR
    }

    static final Probe LIMIT = new Probe() {
        @Override
        public long fire(Object node, long first, long second) {
            throw new LimitReached();
        }
    };

    /** Takes the trap's number and the address to go on at. */
    static final Probe TRAP = new Probe() {
        @Override
        public long fire(Object node, long number, long next) {
            ((Node) node).raise((int) number & 0xff);
            return next;
        }
    };

    /** IEEE 754's remainder of two doubles. That of two reals is exact in a real too. */
    static final Probe REMAINDER = new Probe() {
        @Override
        public long fire(Object node, long dividend, long divisor) {
            return Double.doubleToRawLongBits(
                    Math.IEEEremainder(Double.longBitsToDouble(dividend), Double.longBitsToDouble(divisor)));
        }
    };

    private Probes() {}

    /**
     * Throws if a word fails its check. No node goes on after a fault, so the general registers need not be
     * up to date; it is told the rest, which makes a fault's report the same in every tier.
     */
    static final class Guard extends Probe {
        private final Check check;
        private final long pc;

        Guard(Check check, long pc) {
            this.check = check;
            this.pc = pc;
        }

        @Override
        public long fire(Object processor, long word, long work) {
            Node node = (Node) processor;
            if (check == Check.DIVISOR ? word != 0 : word >= Image.MEMORY_START && word < node.memoryBytes) {
                return word;
            }
            node.pc = pc;
            node.work = work;
            throw switch (check) {
                case ADDRESS -> NodeMemory.outside(Integer.toUnsignedLong((int) word));
                case STACK_POINTER ->
                    new NodeFault("stack overflow: a node's stack has "
                            + ((Image.DATA_START - Image.MEMORY_START) >> 20) + " MiB");
                case DIVISOR -> new NodeFault("integer division by zero");
            };
        }
    }
}
