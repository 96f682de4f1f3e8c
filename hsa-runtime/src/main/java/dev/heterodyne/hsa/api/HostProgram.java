package dev.heterodyne.hsa.api;

import dev.heterodyne.memory.Region;
import org.jspecify.annotations.Nullable;

/** The program that makes the calls, which may be native or run on an emulated CPU. */
public interface HostProgram {
    /** Throws unless the program could make the access itself. A native program is trusted. Returns the address. */
    long checked(long address, long bytes, boolean write);

    /** Whether memory is there at all, for a size that comes from a file and may be wrong. */
    boolean isReadable(long address, long bytes);

    /** Zeroed memory that the program may use too; null if there is no room. */
    @Nullable
    Region allocate(long bytes, long alignment, long limit);

    void free(Region region);

    /** What an allocation must be aligned to if it is to be shared with the program, and no other with it. */
    int sharingAlignment();

    /** Lets the program use an allocation that an agent has made, or stops it. */
    void share(Region region, boolean open);

    /** Both ranges have been checked. */
    void move(long to, long from, long bytes);

    /** Has one of the program's functions called soon, on a thread of the runtime. */
    void callBack(long function, long first, long second, long third);

    /** Says on standard error what a status cannot. */
    void complain(String message);
}
