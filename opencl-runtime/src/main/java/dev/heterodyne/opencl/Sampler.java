package dev.heterodyne.opencl;

import dev.heterodyne.compiler.image.SamplerBits;
import dev.heterodyne.hsa.AgentInfo;
import java.util.HashSet;
import java.util.Set;

/** A sampler, and the calls that create and query one. */
final class Sampler extends ClObject {
    private static final int REFERENCE_COUNT = 0x1150;
    private static final int CONTEXT = 0x1151;
    private static final int NORMALIZED_COORDS = 0x1152;
    private static final int ADDRESSING_MODE = 0x1153;
    private static final int FILTER_MODE = 0x1154;

    private static final int ADDRESS_NONE = 0x1130;
    private static final int ADDRESS_CLAMP = 0x1132;
    private static final int ADDRESS_MIRRORED_REPEAT = 0x1134;
    private static final int FILTER_NEAREST = 0x1140;
    private static final int FILTER_LINEAR = 0x1141;

    private final Context context;
    private final boolean normalized;
    private final int addressing;
    private final int filter;

    private Sampler(Context context, boolean normalized, int addressing, int filter) {
        this.context = context;
        this.normalized = normalized;
        this.addressing = addressing;
        this.filter = filter;
        context.hold();
    }

    static void create(Arguments in) throws ClException {
        in.setResult(of(in.context(), in.count(), in.count(), in.count()));
    }

    static void createWithProperties(Arguments in) throws ClException {
        Context context = in.context();
        long list = in.word();
        long normalized = 1;
        long addressing = ADDRESS_CLAMP;
        long filter = FILTER_NEAREST;
        Set<Long> seen = new HashSet<>();
        for (int i = 0; list != 0 && Host.word(list, i) != 0; i += 2) {
            long name = Host.word(list, i);
            ClException.require(name == (int) name && seen.add(name), Status.INVALID_VALUE);
            switch ((int) name) {
                case NORMALIZED_COORDS -> normalized = Host.word(list, i + 1);
                case ADDRESSING_MODE -> addressing = Host.word(list, i + 1);
                case FILTER_MODE -> filter = Host.word(list, i + 1);
                default -> throw new ClException(Status.INVALID_VALUE);
            }
        }
        in.setResult(of(context, normalized, addressing, filter));
    }

    private static Sampler of(Context context, long normalized, long addressing, long filter) throws ClException {
        ClException.require(context.hasDeviceWith(AgentInfo.Feature.IMAGES), Status.INVALID_OPERATION);
        ClException.require(
                (normalized == 0 || normalized == 1)
                        && addressing >= ADDRESS_NONE
                        && addressing <= ADDRESS_MIRRORED_REPEAT
                        && (filter == FILTER_NEAREST || filter == FILTER_LINEAR),
                Status.INVALID_VALUE);
        return new Sampler(context, normalized == 1, (int) addressing, (int) filter);
    }

    static Sampler named(long handle) throws ClException {
        return Handles.find(handle, Sampler.class, Status.INVALID_SAMPLER);
    }

    static void getInfo(Arguments in) throws ClException {
        Sampler sampler = named(in.word());
        int name = in.integer();
        Answer answer = in.answer();
        switch (name) {
            case REFERENCE_COUNT -> answer.integer(sampler.referenceCount());
            case CONTEXT -> answer.object(sampler.context);
            case NORMALIZED_COORDS -> answer.flag(sampler.normalized);
            case ADDRESSING_MODE -> answer.integer(sampler.addressing);
            case FILTER_MODE -> answer.integer(sampler.filter);
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }

    /** What a kernel of the context gets. It is a plain value, so no launch needs to hold the sampler. */
    long valueIn(Context user) throws ClException {
        ClException.require(user == context, Status.INVALID_SAMPLER);
        return SamplerBits.of(normalized, addressing - ADDRESS_NONE, filter == FILTER_LINEAR);
    }

    @Override
    void dispose() {
        context.drop();
    }
}
