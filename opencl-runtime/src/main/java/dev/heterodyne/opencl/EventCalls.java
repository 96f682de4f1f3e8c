package dev.heterodyne.opencl;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** Events, and the commands that only order others. */
final class EventCalls {
    private static final int COMMAND_QUEUE = 0x11D0;
    private static final int COMMAND_TYPE = 0x11D1;
    private static final int REFERENCE_COUNT = 0x11D2;
    private static final int COMMAND_EXECUTION_STATUS = 0x11D3;
    private static final int CONTEXT = 0x11D4;

    private static final int PROFILING_QUEUED = 0x1280;
    private static final int PROFILING_SUBMIT = 0x1281;
    private static final int PROFILING_START = 0x1282;
    private static final int PROFILING_END = 0x1283;
    private static final int PROFILING_COMPLETE = 0x1284;

    private EventCalls() {}

    static void createUserEvent(Arguments in) throws ClException {
        in.setResult(new Event(in.context()));
    }

    static void setUserEventStatus(Arguments in) throws ClException {
        Event event = in.event();
        int status = in.integer();
        ClException.require(event.command() == null, Status.INVALID_EVENT);
        ClException.require(status <= Progress.COMPLETE, Status.INVALID_VALUE);
        if (!event.progress().isFinished()) {
            event.progress().followHost();
        }
        Queue<Command> ready = new ArrayDeque<>();
        ClException.require(event.progress().finish(status, ready), Status.INVALID_OPERATION);
        Command.runAll(ready);
        Callbacks.letFinish();
    }

    static void setCallback(Arguments in) throws ClException {
        Event event = in.event();
        int trigger = in.integer();
        HostFunction function = in.requiredFunction();
        ClException.require(trigger >= Progress.COMPLETE && trigger <= Progress.SUBMITTED, Status.INVALID_VALUE);
        event.progress().addCallback(new EventCallback(event, trigger, function));
        Callbacks.letFinish();
    }

    static void waitForEvents(Arguments in) throws ClException {
        List<Event> events = readEvents(in);
        WaitList.requireIn(events.getFirst().context(), events);
        boolean succeeded = true;
        for (Event event : events) {
            succeeded &= event.progress().await();
        }
        Callbacks.letFinish();
        ClException.require(succeeded, Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    }

    static void getInfo(Arguments in) throws ClException {
        Event event = in.event();
        int name = in.integer();
        Answer answer = in.answer();
        Command command = event.command();
        switch (name) {
            case COMMAND_QUEUE -> answer.object(command == null ? null : command.queue());
            case COMMAND_TYPE -> answer.integer((command == null ? CommandType.USER : command.type()).code);
            case REFERENCE_COUNT -> answer.integer(event.referenceCount());
            case COMMAND_EXECUTION_STATUS -> {
                answer.integer(event.progress().status());
                event.progress().showHost();
            }
            case CONTEXT -> answer.object(event.context());
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }

    static void getProfilingInfo(Arguments in) throws ClException {
        Command command = in.event().command();
        int status = switch (in.integer()) {
            case PROFILING_QUEUED -> Progress.QUEUED;
            case PROFILING_SUBMIT -> Progress.SUBMITTED;
            case PROFILING_START -> Progress.RUNNING;
            case PROFILING_END -> Command.ENDED;
            case PROFILING_COMPLETE -> Progress.COMPLETE;
            default -> throw new ClException(Status.INVALID_VALUE);
        };
        if (command == null) {
            throw new ClException(Status.PROFILING_INFO_NOT_AVAILABLE);
        }
        in.answer().words(command.timeOf(status));
    }

    static void enqueueWithWaitList(CommandType type, Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        queue.enqueue(new Command(type, queue), WaitList.read(in, queue), false);
    }

    static void enqueueMarker(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        long eventPointer = in.word();
        ClException.require(eventPointer != 0, Status.INVALID_VALUE);
        queue.enqueue(new Command(CommandType.MARKER, queue), new WaitList(List.of(), eventPointer), false);
    }

    static void enqueueBarrier(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        queue.enqueue(new Command(CommandType.BARRIER, queue), new WaitList(List.of(), 0), false);
    }

    static void enqueueWaitForEvents(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        List<Event> events = readEvents(in);
        WaitList.requireIn(queue.context(), events);
        queue.enqueue(new Command(CommandType.BARRIER, queue), new WaitList(events, 0), false);
    }

    private static List<Event> readEvents(Arguments in) throws ClException {
        List<Event> events = in.list(Event.class, Status.INVALID_VALUE, Status.INVALID_EVENT);
        ClException.require(!events.isEmpty(), Status.INVALID_VALUE);
        return events;
    }
}
