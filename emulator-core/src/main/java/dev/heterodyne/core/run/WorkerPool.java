package dev.heterodyne.core.run;

import dev.heterodyne.core.launch.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The threads that help whoever launches a kernel. They start when first needed and never keep the process alive. */
final class WorkerPool implements Runnable {
    /** Translated code polls often, so only a thread that the host is starving takes longer than this to stop. */
    private static final long STOP_MILLIS = 2000;

    private static final int MOST_RESIDENT = 64;

    private final int threads;
    private final List<Job> jobs = new ArrayList<>();
    private final List<Job> sharedJobs = new ArrayList<>();
    private final List<Worker> idleWorkers = new ArrayList<>();
    private int helpers;
    private boolean closed;

    WorkerPool(int threads) {
        this.threads = threads;
    }

    /** Returns when every group has run. Unless it is alone, the caller is helped by the pool's threads. */
    void run(Job job, boolean alone) throws KernelAbort {
        Worker worker = submit(job, alone);
        leave(job, worker, job.work(worker, threads));
        awaitHelpers(job);
        job.rethrow();
    }

    private synchronized Worker submit(Job job, boolean alone) {
        long wanted = alone || closed ? 0 : Math.min(threads, job.unclaimedGroups()) - 1;
        while (helpers < wanted) {
            Thread thread = new Thread(this, "heterodyne-worker-" + ++helpers);
            thread.setDaemon(true);
            thread.start();
        }
        Worker worker = join(job);
        jobs.add(job);
        if (closed) {
            job.stop();
        } else if (wanted > 0) {
            sharedJobs.add(job);
            notifyAll();
        }
        return worker;
    }

    /** Adds a worker beside a group that is waiting, unless as many are running as a GPU would have resident. */
    synchronized void relieve(Job job) {
        if (job.workers.size() < MOST_RESIDENT) {
            addWorker(job);
        }
    }

    /** Starts a thread for this job alone, unless no group is left. */
    synchronized boolean addWorker(Job job) {
        if (job.unclaimedGroups() == 0) {
            return false;
        }
        Worker worker = join(job);
        Thread.ofPlatform()
                .name("heterodyne-relief")
                .daemon()
                .start(() -> leave(job, worker, job.work(worker, threads)));
        return true;
    }

    private Worker join(Job job) {
        Worker worker = idleWorkers.isEmpty() ? new Worker() : idleWorkers.removeLast();
        worker.stop = false;
        job.workers.add(worker);
        return worker;
    }

    private synchronized void leave(Job job, Worker worker, boolean succeeded) {
        job.workers.remove(worker);
        sharedJobs.remove(job);
        if (!succeeded) {
            job.stop();
        }
        if (closed) {
            worker.dispose();
        } else {
            idleWorkers.add(worker);
        }
        if (job.workers.isEmpty()) {
            jobs.remove(job);
            job.ended.countDown();
        }
    }

    /** An interrupt of the calling thread stops the launch, but the helpers still have to be out of its memory. */
    private void awaitHelpers(Job job) {
        boolean interrupted = false;
        while (job.ended.getCount() > 0) {
            try {
                job.ended.await();
            } catch (InterruptedException e) {
                interrupted = true;
                synchronized (this) {
                    job.stop();
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** The life of a helper. */
    @Override
    public void run() {
        while (true) {
            Job job;
            Worker worker;
            synchronized (this) {
                job = awaitJob();
                if (job == null) {
                    helpers--;
                    return;
                }
                worker = join(job);
            }
            leave(job, worker, job.work(worker, threads));
        }
    }

    private synchronized @Nullable Job awaitJob() {
        while (!closed) {
            for (Job job : sharedJobs) {
                if (job.unclaimedGroups() > 0) {
                    return job;
                }
            }
            try {
                wait();
            } catch (InterruptedException e) {
                return null;
            }
        }
        return null;
    }

    synchronized void interrupt(Object origin) {
        for (Job job : jobs) {
            if (job.comesFrom(origin)) {
                job.stop();
            }
        }
    }

    List<String> interrupt() {
        List<Job> stopped;
        synchronized (this) {
            stopped = new ArrayList<>(jobs);
            for (Job job : stopped) {
                job.stop();
            }
        }
        List<String> places = new ArrayList<>();
        for (Job job : stopped) {
            String place = job.whereabouts(endsSoon(job));
            if (place != null) {
                places.add(place);
            }
        }
        return places;
    }

    private static boolean endsSoon(Job job) {
        try {
            return job.ended.await(STOP_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    synchronized void close() {
        closed = true;
        for (Job job : jobs) {
            job.stop();
        }
        for (Worker worker : idleWorkers) {
            worker.dispose();
        }
        idleWorkers.clear();
        notifyAll();
    }
}
