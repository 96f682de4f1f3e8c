package dev.heterodyne.x86.linux;

/** What /proc tells of the program that a process runs. Its environment's strings follow those of its arguments. */
@SuppressWarnings("ArrayRecordComponent") // These are never compared.
record Identity(
        String executable, byte[] auxiliaryVector, long argumentsStart, long argumentsEnd, long environmentEnd) {
    static final Identity NONE = new Identity("", new byte[0], 0, 0, 0);
}
