package dev.heterodyne.x86.linux;

import dev.heterodyne.x86.cpu.Cpu;

/** What {@code clone} was asked for: a thread, or a child process of either kind. */
record Cloning(long flags, long stack, long parentWord, long childWord, long storage) {
    static final Cloning FORK = new Cloning(Signal.CHILD, 0, 0, 0, 0);
    static final Cloning VFORK = new Cloning(Cloning.MEMORY | Cloning.PARENT_WAITS | Signal.CHILD, 0, 0, 0, 0);

    private static final int MEMORY = 0x100;
    private static final int PARENT_WAITS = 0x4000;
    private static final int SEMAPHORES = 0x4_0000;
    private static final int SETS_STORAGE = 0x8_0000;
    private static final int TELLS_PARENT = 0x10_0000;
    private static final int CLEARS_AT_END = 0x20_0000;
    private static final int DETACHED = 0x40_0000;
    private static final int TELLS_CHILD = 0x100_0000;

    /** Memory, directories, descriptors, signal handlers, and the process. */
    private static final int THREAD = MEMORY | 0x200 | 0x400 | 0x800 | 0x1_0000;

    private static final int DETAILS =
            SEMAPHORES | SETS_STORAGE | TELLS_PARENT | CLEARS_AT_END | DETACHED | TELLS_CHILD;

    long perform(Call call) {
        if (call.process.isBorrowed()) {
            return Messages.unsupported("a thread or child of a vfork child", Errno.ENOSYS);
        }
        long kind = flags & ~DETAILS;
        if (kind == THREAD) {
            return startThread(call);
        }
        if (kind != FORK.flags && kind != VFORK.flags) {
            return Messages.unsupported("clone with the flags " + Raw.hex(flags), Errno.EINVAL);
        }
        return kind == FORK.flags ? fork(call) : borrow(call);
    }

    private Task newTask(Call call, LinuxProcess process) {
        var child = new Task(process, call.task);
        Cpu cpu = child.cpu();
        cpu.rax = 0;
        cpu.rsp = stack == 0 ? cpu.rsp : stack;
        cpu.fsBase = (flags & SETS_STORAGE) == 0 ? cpu.fsBase : storage;
        child.clearedAtEnd = (flags & CLEARS_AT_END) == 0 ? 0 : childWord;
        return child;
    }

    private void tell(Call call, int flag, long address, int id) {
        try {
            if ((flags & flag) != 0) {
                call.putInt(address, id);
            }
        } catch (Errno ignored) {
            // Linux ignores it too.
        }
    }

    private long startThread(Call call) {
        call.cpu.machine.shareMemory();
        Task child = newTask(call, call.process);
        for (Extension extension : call.process.extensions) {
            extension.threadCreated(call.task, child);
        }
        var thread = new HostThread(child);
        int id = thread.start();
        tell(call, TELLS_PARENT, parentWord, id);
        tell(call, TELLS_CHILD, childWord, id);
        call.process.add(child);
        thread.proceed();
        return id;
    }

    private long fork(Call call) {
        Task child = newTask(call, call.process);
        child.alternateStack = call.task.alternateStack;
        try {
            int id = Handover.fork(call, child, (flags & TELLS_CHILD) == 0 ? 0 : childWord);
            tell(call, TELLS_PARENT, parentWord, id);
            return id;
        } finally {
            child.dispose();
        }
    }

    /** The child runs here, on its parent's memory and host thread, until it ends or becomes another program. */
    private long borrow(Call call) {
        Proxy proxy;
        LinuxProcess process;
        synchronized (call.process.signals) {
            synchronized (call.process.descriptors) {
                proxy = new Proxy();
                process = new LinuxProcess(call.process, proxy);
            }
        }
        tell(call, TELLS_PARENT, parentWord, proxy.id);
        tell(call, TELLS_CHILD, childWord, proxy.id);
        Task child = newTask(call, process);
        child.identify(proxy.id, proxy.id);
        process.add(child);
        child.run();
        tell(call, CLEARS_AT_END, childWord, 0);
        call.cpu.retired += child.cpu().retired;
        call.cpu.cycles += child.cpu().cycles;
        proxy.dispose();
        return proxy.id;
    }
}
