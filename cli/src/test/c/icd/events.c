/* Events and the order of commands. */
#include "host.h"

#include <pthread.h>
#include <semaphore.h>

static cl_event new_gate(void) { return MADE(clCreateUserEvent(context, &error)); }

static cl_event fill(cl_command_queue in, cl_mem buffer, cl_int value, cl_event after) {
    cl_event event;
    OK(clEnqueueFillBuffer(in, buffer, &value, 4, 0, 4, after != NULL, after ? &after : NULL, &event));
    return event;
}

static void waits_across_queues(void) {
    cl_command_queue other = MADE(clCreateCommandQueue(context, device, 0, &error));
    cl_mem buffer = new_buffer(4);
    cl_event gate = new_gate();
    cl_event first = fill(queue, buffer, 1, gate), second = fill(other, buffer, 2, first);
    cl_event third = fill(other, buffer, 3, NULL);
    OK(clReleaseCommandQueue(other));
    TRUE(STATUS_OF(second) > CL_RUNNING && STATUS_OF(third) > CL_RUNNING);
    EQUAL(clSetUserEventStatus(first, CL_COMPLETE), CL_INVALID_EVENT);
    EQUAL(clSetUserEventStatus(gate, CL_RUNNING), CL_INVALID_VALUE);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EQUAL(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
    OK(clWaitForEvents(1, &third));
    EQUAL(read_int(buffer, 0), 3);
    EQUAL(INFO(cl_command_type, clGetEventInfo, third, CL_EVENT_COMMAND_TYPE), CL_COMMAND_FILL_BUFFER);
}

static void out_of_order(void) {
    cl_command_queue loose = MADE(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &error));
    cl_mem buffer = new_buffer(4);
    cl_event gate = new_gate(), marker;
    fill(loose, buffer, 1, gate);
    OK(clEnqueueMarkerWithWaitList(loose, 0, NULL, &marker));
    cl_event overtaking = fill(loose, buffer, 2, NULL);
    OK(clWaitForEvents(1, &overtaking));
    TRUE(STATUS_OF(marker) > CL_COMPLETE);
    OK(clEnqueueBarrier(loose));
    cl_event held = fill(loose, buffer, 3, NULL);
    TRUE(STATUS_OF(held) > CL_RUNNING);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(loose));
    EQUAL(STATUS_OF(marker), CL_COMPLETE);
    EQUAL(read_int(buffer, 0), 3);
}

static sem_t called;
static pthread_mutex_t host_lock = PTHREAD_MUTEX_INITIALIZER;

static void CL_CALLBACK note_status(cl_event event, cl_int status, void *where) {
    pthread_mutex_lock(&host_lock);
    *(cl_int *)where = status;
    TRUE(STATUS_OF(event) <= status);
    pthread_mutex_unlock(&host_lock);
    sem_post(&called);
}

static void failure_spreads_along_wait_lists(void) {
    cl_mem buffer = new_buffer(4);
    fill(queue, buffer, 1, NULL);
    cl_event gate = new_gate(), first = fill(queue, buffer, 2, gate), second = fill(queue, buffer, 3, first);
    cl_int heard = 0;
    OK(clSetEventCallback(second, CL_COMPLETE, note_status, &heard));
    OK(clSetUserEventStatus(gate, -1000));
    EQUAL(clWaitForEvents(1, &second), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    sem_wait(&called);
    TRUE(heard < 0 && heard == STATUS_OF(second));
    EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &heard, 1, &first, NULL),
          CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EQUAL(read_int(buffer, 0), 1);
}

static void callbacks_hold_nothing_up(void) {
    cl_mem buffer = new_buffer(4);
    cl_event gate = new_gate(), event = fill(queue, buffer, 4, gate);
    cl_int heard[3] = {9, 9, 9};
    for (cl_int status = CL_COMPLETE; status <= CL_SUBMITTED; status++)
        OK(clSetEventCallback(event, status, note_status, &heard[status]));
    EQUAL(clSetEventCallback(event, CL_QUEUED, note_status, heard), CL_INVALID_VALUE);
    OK(clReleaseEvent(event));
    pthread_mutex_lock(&host_lock);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EQUAL(read_int(buffer, 0), 4);
    pthread_mutex_unlock(&host_lock);
    for (int i = 0; i < 3; i++)
        sem_wait(&called);
    EQUAL(memcmp(heard, (cl_int[]){CL_COMPLETE, CL_RUNNING, CL_SUBMITTED}, sizeof heard), 0);
}

static void profiling(void) {
    cl_command_queue timed = MADE(clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &error));
    cl_mem buffer = new_buffer(4);
    cl_event gate = new_gate(), event = fill(timed, buffer, 1, gate), untimed = fill(queue, buffer, 1, NULL);
    cl_ulong time, before = 1;
    EQUAL(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, 8, &time, NULL), CL_PROFILING_INFO_NOT_AVAILABLE);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clWaitForEvents(2, (cl_event[]){event, untimed}));
    EQUAL(clGetEventProfilingInfo(untimed, CL_PROFILING_COMMAND_END, 8, &time, NULL), CL_PROFILING_INFO_NOT_AVAILABLE);
    for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_END; name++) {
        time = INFO(cl_ulong, clGetEventProfilingInfo, event, name);
        TRUE(time >= before);
        before = time;
    }
}

static void long_chain(void) {
    cl_command_queue loose = MADE(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &error));
    cl_mem buffer = new_buffer(4);
    cl_event gate = new_gate(), last = fill(loose, buffer, 0, gate);
    for (cl_int i = 1; i <= 200000; i++) {
        cl_event next = fill(loose, buffer, i, last);
        OK(clReleaseEvent(last));
        OK(clEnqueueMarkerWithWaitList(loose, NO_EVENTS));
        last = next;
    }
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(loose));
    EQUAL(read_int(buffer, 0), 200000);
}

int main(void) {
    sem_init(&called, 0, 0);
    open_platform();
    waits_across_queues();
    out_of_order();
    failure_spreads_along_wait_lists();
    callbacks_hold_nothing_up();
    profiling();
    long_chain();
    return failures != 0;
}
