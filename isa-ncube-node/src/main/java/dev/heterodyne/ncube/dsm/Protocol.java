package dev.heterodyne.ncube.dsm;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.launch.GuestMemory;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.Iommu;
import dev.heterodyne.ncube.cube.CubeModel;
import org.jspecify.annotations.Nullable;

/**
 * What nodes ask of homes. A node stands still until it has its answer, so its memory is read or written at the moment
 * when the home serves the request.
 */
public final class Protocol {
    private final CubeModel model;
    private final Messenger messenger;
    private final @Nullable LaunchProfile profile;

    public Protocol(CubeModel model, Messenger messenger, @Nullable LaunchProfile profile) {
        this.model = model;
        this.messenger = messenger;
        this.profile = profile;
    }

    /** Brings the page that a node has stopped for. A node without room for it first gives up all that it has. */
    public void fetch(NodePages pages, Runnable then) {
        if (pages.isFull()) {
            acquire(pages, () -> fetch(pages, then));
            return;
        }
        Page page = pages.missing();
        count(pages, Counter.PAGE_FAULTS);
        ask(pages, page, 0, page::fill, page.bytes, () -> {
            pages.hold(page);
            then.run();
        });
    }

    /** Sends all of a node's changes home, and goes on when each home has answered. */
    public void release(NodePages pages, Runnable then) {
        int[] unanswered = {1};
        Runnable answered = () -> {
            if (--unanswered[0] == 0) {
                pages.markClean();
                then.run();
            }
        };
        for (Page page : pages.dirty) {
            int bytes = page.differenceBytes();
            if (bytes > 0) {
                unanswered[0]++;
                ask(pages, page, bytes, () -> page.merge(0, page.bytes), 0, answered);
            }
        }
        answered.run();
    }

    /** Makes a node fetch afresh whatever it touches next. Its own changes have to go home first. */
    public void acquire(NodePages pages, Runnable then) {
        release(pages, () -> {
            pages.dropAll();
            then.run();
        });
    }

    /** Leaves the word's old value as the result of the node's trap. */
    public void atomic(NodePages pages, AtomicRequest request, Runnable then) {
        int bytes = request.bytes();
        long address = Integer.toUnsignedLong(request.address());
        Iommu.Mapping allocation = pages.allocationOf(request.address(), bytes, request.writes());
        if (allocation == null || address % bytes != 0) {
            pages.refusals.accept(
                    new Refused(pages.node.sourceLine(), request.address(), bytes, request.writes(), true));
            setResult(pages, 0);
            then.run();
            return;
        }
        count(pages, Counter.ATOMICS);
        Page held = pages.find(address);
        Page page = held != null ? held : new Page(allocation, address, 0);
        int offset = (int) (address - page.start);
        Runnable perform = () -> {
            // The node's own plain accesses to the word come before and after it in program order.
            if (page.twin != 0) {
                page.merge(offset, offset + bytes);
            }
            long word = page.master + offset;
            setResult(
                    pages, GuestMemory.atomic(request.kind(), request.type(), word, request.first(), request.second()));
            if (held != null) {
                UNSAFE.copyMemory(word, page.copy + offset, bytes);
            }
            if (page.twin != 0) {
                UNSAFE.copyMemory(page.copy + offset, page.twin + offset, bytes);
            }
        };
        ask(pages, page, bytes * request.kind().operands(), perform, bytes, then);
    }

    private static void setResult(NodePages pages, long value) {
        pages.node.r0 = value;
        pages.node.r1 = value >>> Integer.SIZE;
    }

    private void ask(NodePages pages, Page page, int bytes, Runnable atHome, int answerBytes, Runnable then) {
        int node = pages.node.id;
        int home = (int) (page.number % model.nodes());
        Location line = profile == null ? Location.UNKNOWN : pages.node.sourceLine();
        messenger.send(line, node, home, bytes, () -> {
            atHome.run();
            messenger.send(line, home, node, answerBytes, then);
        });
    }

    private void count(NodePages pages, Counter counter) {
        if (profile != null) {
            profile.at(pages.node.sourceLine()).add(counter, 1);
        }
    }
}
