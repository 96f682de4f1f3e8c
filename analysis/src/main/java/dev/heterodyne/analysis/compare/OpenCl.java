package dev.heterodyne.analysis.compare;

import com.sun.jna.Library;
import com.sun.jna.Pointer;
import org.jspecify.annotations.Nullable;

/** The functions of the OpenCL loader that repeating a launch takes. Handles are 64-bit words. */
interface OpenCl extends Library {
    long DEVICE_TYPE_ALL = 0xffff_ffffL;
    int PLATFORM_NAME = 0x0902;
    int PLATFORM_VERSION = 0x0901;
    long MEM_COPY_HOST_PTR = 1 << 5;
    int BUFFER_CREATE_TYPE_REGION = 0x1220;

    int clGetPlatformIDs(int room, long[] platforms, int[] count);

    int clGetPlatformInfo(long platform, int name, long room, byte[] value, @Nullable Pointer size);

    int clGetDeviceIDs(long platform, long type, int room, long[] devices, @Nullable Pointer count);

    long clCreateContext(
            @Nullable Pointer properties,
            int count,
            long[] devices,
            @Nullable Pointer notify,
            @Nullable Pointer data,
            int[] status);

    long clCreateCommandQueue(long context, long device, long properties, int[] status);

    long clCreateProgramWithSource(long context, int count, Pointer[] texts, long[] lengths, int[] status);

    int clBuildProgram(
            long program, int count, long[] devices, String options, @Nullable Pointer notify, @Nullable Pointer data);

    int clReleaseProgram(long program);

    long clCreateKernel(long program, String name, int[] status);

    int clSetKernelArg(long kernel, int index, long size, byte @Nullable [] value);

    int clReleaseKernel(long kernel);

    long clCreateBuffer(long context, long flags, long size, byte[] contents, int[] status);

    long clCreateSubBuffer(long buffer, long flags, int type, long[] range, int[] status);

    int clReleaseMemObject(long buffer);

    int clEnqueueNDRangeKernel(
            long queue,
            long kernel,
            int dimensions,
            long[] offset,
            long[] global,
            long[] local,
            int waits,
            @Nullable Pointer list,
            @Nullable Pointer event);

    int clEnqueueReadBuffer(
            long queue,
            long buffer,
            int blocking,
            long offset,
            long size,
            byte[] contents,
            int waits,
            @Nullable Pointer list,
            @Nullable Pointer event);
}
