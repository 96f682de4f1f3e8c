/* The node calls, with the arguments that they had on the nCUBE/2. See docs/ncube-libraries.md. */
#ifndef NCUBE_H
#define NCUBE_H

#define NCUBE_ANY (-1)
#define NCUBE_ALL_NODES 0xFFFF

/* The dimension is that of the smallest cube that holds all nodes. Any pointer may be null. */
void whoami(int *node, int *process, int *host, int *dimension);

/* How many nodes there are. Only on a hypercube is that always a power of two. */
int nnodes(void);

/* Sends a copy of the buffer and returns its length, without waiting for the receiver. The flag is not used. */
int nwrite(const void *buffer, int length, int destination, int type, int *flag);

/* Waits for a message and returns its length. A source or type of NCUBE_ANY is replaced by the message's. */
int nread(void *buffer, int length, int *source, int *type, int *flag);

/* The length of the message that nread would take now, or -1 if none has arrived. */
int ntest(int *source, int *type);

/* Modelled microseconds since the start. */
double amicclk(void);

#endif
