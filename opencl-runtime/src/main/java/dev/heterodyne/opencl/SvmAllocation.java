package dev.heterodyne.opencl;

import dev.heterodyne.memory.Region;

/** Memory from clSVMAlloc. Commands and buffers hold it, so freeing it too early harms none of those that name it. */
final class SvmAllocation extends Counted {
    private final Context context;
    private final Region region;

    SvmAllocation(Context context, Region region) {
        super(REFERENCE);
        this.context = context;
        this.region = region;
        context.hold();
    }

    Context context() {
        return context;
    }

    Region region() {
        return region;
    }

    boolean isFreed() {
        return referenceCount() == 0;
    }

    @Override
    void destroy() {
        context.platform().svm().remove(this);
        context.drop();
    }
}
