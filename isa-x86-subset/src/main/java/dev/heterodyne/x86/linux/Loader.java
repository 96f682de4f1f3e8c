package dev.heterodyne.x86.linux;

import static dev.heterodyne.memory.PageRights.PAGE_BYTES;

import dev.heterodyne.memory.PageRights;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.lift.Features;
import java.nio.ByteBuffer;
import java.util.List;

/** Puts a program into an empty address space, with the stack that the x86-64 ABI describes. */
final class Loader {
    /** Far below the other mappings, which leaves the break room to grow. */
    private static final long RELOCATED_TO = 0x1555_5555_4000L;

    private static final int STACK_ALIGNMENT = 16;
    private static final int RANDOM_BYTES = 16;
    private static final int TICKS_PER_SECOND = 100;
    private static final int READ_WRITE = PageRights.READ | PageRights.WRITE;

    private static final int AT_PHDR = 3;
    private static final int AT_PHENT = 4;
    private static final int AT_PHNUM = 5;
    private static final int AT_PAGESZ = 6;
    private static final int AT_BASE = 7;
    private static final int AT_FLAGS = 8;
    private static final int AT_ENTRY = 9;
    private static final int AT_UID = 11;
    private static final int AT_EUID = 12;
    private static final int AT_GID = 13;
    private static final int AT_EGID = 14;
    private static final int AT_PLATFORM = 15;
    private static final int AT_HWCAP = 16;
    private static final int AT_CLKTCK = 17;
    private static final int AT_SECURE = 23;
    private static final int AT_RANDOM = 25;
    private static final int AT_HWCAP2 = 26;
    private static final int AT_EXECFN = 31;

    private final LinuxProcess process;
    private final Mappings mappings;
    private long top = Mappings.HIGH_END - Long.BYTES;

    Loader(LinuxProcess process) {
        this.process = process;
        mappings = process.mappings;
    }

    void load(Program program, Cpu cpu) {
        ElfImage image = program.image();
        long bias = image.relocatable ? (RELOCATED_TO & -image.alignment) - image.start : 0;
        map(image, bias);
        mappings.breakStart = image.end + bias;
        mappings.breakEnd = mappings.breakStart;
        cpu.pc = image.entry + bias;
        ElfImage loader = program.loader();
        long loaderBias = 0;
        if (loader != null) {
            loaderBias = loader.relocatable ? mappings.findRoom(loader.end - loader.start, false) - loader.start : 0;
            map(loader, loaderBias);
            cpu.pc = loader.entry + loaderBias;
        }
        cpu.rsp = buildStack(program, bias, loaderBias);
    }

    private void map(ElfImage image, long bias) {
        for (ElfImage.Segment segment : image.segments) {
            long address = segment.address() + bias;
            long start = PageRights.pageOf(address);
            long fileEnd = address + segment.fileBytes();
            long zerosStart = segment.fileBytes() == 0 ? start : Mappings.roundUp(fileEnd);
            long end = Mappings.roundUp(address + segment.memoryBytes());
            if (zerosStart > start) {
                mappings.map(
                        new Mapping(
                                start,
                                zerosStart,
                                segment.protection(),
                                image.file,
                                segment.offset() - (address - start),
                                Mapping.Sharing.PRIVATE),
                        false);
                if (segment.memoryBytes() > segment.fileBytes()) {
                    Raw.put(fileEnd, new byte[(int) (zerosStart - fileEnd)]);
                }
            }
            if (end > zerosStart) {
                mappings.map(Mapping.anonymous(zerosStart, end, segment.protection()), true);
            }
        }
    }

    /** The room that some strings and their pointers take on the stack. */
    static long sizeOf(List<String> texts) {
        long size = 0;
        for (String text : texts) {
            size += text.length() + 1 + Long.BYTES;
        }
        return size;
    }

    private long buildStack(Program program, long bias, long loaderBias) {
        ElfImage image = program.image();
        long least = sizeOf(program.arguments())
                + sizeOf(program.environment())
                + program.name().length()
                + 8L * PAGE_BYTES;
        long size = Mappings.roundUp(Math.max(least, process.limits.atMost(Limits.STACK, Mappings.LARGEST_STACK)));
        int protection = READ_WRITE | (image.executesStack ? PageRights.EXECUTE : 0);
        mappings.map(Mapping.anonymous(Mappings.HIGH_END - size, Mappings.HIGH_END, protection), false);

        long name = push(program.name());
        long environmentEnd = top;
        long[] environment = push(program.environment());
        long argumentsEnd = top;
        long[] arguments = push(program.arguments());
        long argumentsStart = top;
        long platform = push("x86_64");
        top -= RANDOM_BYTES;
        Host host = process.host;
        host.call(Sys.GETRANDOM, top, RANDOM_BYTES);
        long[][] entries = {
            {AT_HWCAP, Features.BASIC},
            {AT_PAGESZ, PAGE_BYTES},
            {AT_CLKTCK, TICKS_PER_SECOND},
            {AT_PHDR, image.headersAddress() + bias},
            {AT_PHENT, ElfImage.SEGMENT_HEADER_BYTES},
            {AT_PHNUM, image.headerCount},
            {AT_BASE, loaderBias},
            {AT_FLAGS, 0},
            {AT_ENTRY, image.entry + bias},
            {AT_UID, host.call(Sys.GETUID)},
            {AT_EUID, host.call(Sys.GETEUID)},
            {AT_GID, host.call(Sys.GETGID)},
            {AT_EGID, host.call(Sys.GETEGID)},
            {AT_SECURE, 0},
            {AT_RANDOM, top},
            {AT_HWCAP2, 0},
            {AT_EXECFN, name},
            {AT_PLATFORM, platform},
            {0, 0}
        };
        ByteBuffer auxiliary = Raw.structure(new byte[entries.length * 2 * Long.BYTES]);
        for (long[] entry : entries) {
            auxiliary.putLong(entry[0]).putLong(entry[1]);
        }
        process.identity =
                new Identity(image.file.path(), Raw.bytesOf(auxiliary), argumentsStart, argumentsEnd, environmentEnd);

        ByteBuffer block =
                Raw.structure(new byte[(1 + arguments.length + environment.length) * Long.BYTES + auxiliary.limit()]);
        block.putLong(program.arguments().size());
        for (long[] vector : List.of(arguments, environment)) {
            for (long pointer : vector) {
                block.putLong(pointer);
            }
        }
        top = (top - block.limit()) & -STACK_ALIGNMENT;
        Raw.put(top, Raw.bytesOf(block.put(Raw.bytesOf(auxiliary))));
        return top;
    }

    private long push(String text) {
        top -= text.length() + 1;
        Raw.put(top, Raw.bytes(text));
        return top;
    }

    /** Gives their addresses, and then a zero. */
    private long[] push(List<String> texts) {
        long[] pointers = new long[texts.size() + 1];
        for (int i = texts.size() - 1; i >= 0; i--) {
            pointers[i] = push(texts.get(i));
        }
        return pointers;
    }
}
