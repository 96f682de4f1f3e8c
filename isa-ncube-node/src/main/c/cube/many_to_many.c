/* Many-to-many scatter, in two stages. First the nodes exchange along each dimension in turn. Short pieces travel that
 * way, combined; of a long one only a notice does. Then the long pieces are sent. The very longest are made known to
 * all nodes, which all plan the same routes for them, round the links that e-cube routing would crowd. */
#include <stdlib.h>
#include <string.h>

#include "collective.h"

/* As for an all-to-all: the size * dimensions up to which combining pays. */
#define SHORT_PIECE 512

/* Every node plans every route, so it takes this many bytes for each node to repay that. */
#define PLANNED_BYTES_PER_NODE 256
#define MOST_PLANNED 4

/* A relayed piece is cut up, so that both legs of its route work at once. */
#define CHUNKS 8

enum carriage { CARRIED, DIRECT, PLANNED };

/* Followed by its piece if that is carried. */
typedef struct {
  short source;
  short destination;
  short carriage;
  short relay; /* of a planned piece; the destination if it has none */
  int bytes;
} notice;

typedef struct {
  char *bytes;
  int size;
  int room;
} heap;

static void *grow(heap *row, int bytes) {
  if (row->size + bytes > row->room) {
    row->room = 2 * (row->size + bytes);
    char *larger = __cube_allocate(row->room);
    if (row->bytes) memcpy(larger, row->bytes, row->size);
    free(row->bytes);
    row->bytes = larger;
  }
  row->size += bytes;
  return row->bytes + row->size - bytes;
}

static void append(heap *row, const void *data, int bytes) { memcpy(grow(row, bytes), data, bytes); }

static int size_of(const notice *piece) {
  return sizeof *piece + (piece->carriage == CARRIED ? (piece->bytes + 3) & -4 : 0);
}

#define EACH_NOTICE(piece, row)                                                         \
  for (notice *piece = (notice *)(row).bytes; (char *)piece < (row).bytes + (row).size; \
       piece = (notice *)((char *)piece + size_of(piece)))

/* Leaves in `routed` the notices for this rank, and in `planned` those of all ranks, in order of source. */
static void spread_notices(cube_group *group, heap *routed, heap *planned) {
  int me = group->rank, size = group->size;
  heap message = {0};
  for (int bit = 1, to, from; bit < size; bit *= 2) {
    __cube_partners(group, bit, &to, &from);
    message.size = 0;
    append(&message, &planned->size, sizeof(int));
    append(&message, planned->bytes, planned->size);
    int staying = 0;
    for (int at = 0, bytes; at < routed->size; at += bytes) {
      notice *piece = (notice *)(routed->bytes + at);
      bytes = size_of(piece);
      if ((is_power_of_two(size) ? piece->destination ^ me : (piece->destination - me + size) % size) & bit) {
        append(&message, piece, bytes);
      } else {
        if (staying != at) memmove(routed->bytes + staying, piece, bytes);
        staying += bytes;
      }
    }
    routed->size = staying;
    __cube_send(group, to, message.bytes, message.size);
    int bytes = __cube_expect(group, from);
    message.size = 0;
    __cube_receive(group, from, grow(&message, bytes), bytes);
    int news = *(int *)message.bytes, known = planned->size;
    char *rest = message.bytes + sizeof(int);
    grow(planned, news);
    if (from < me) memmove(planned->bytes + news, planned->bytes, known);
    memcpy(planned->bytes + (from < me ? 0 : known), rest, news);
    append(routed, rest + news, bytes - sizeof(int) - news);
  }
  free(message.bytes);
}

/* Adds to each link of an e-cube route, and returns the heaviest load that it found there. */
static unsigned load_route(unsigned *load, int dimensions, int from, int to, int bytes) {
  unsigned heaviest = 0;
  for (int link = 0; from != to; link++) {
    if (!((from ^ to) & 1 << link)) continue;
    unsigned *one = &load[from * dimensions + link];
    if (*one > heaviest) heaviest = *one;
    *one += bytes;
    from ^= 1 << link;
  }
  return heaviest;
}

/* A relay has the source's low bits and the destination's high ones, so the route is no longer than the direct one. */
static void plan_routes(cube_group *group, heap *planned) {
  if (!planned->size) return;
  int dimensions = dimensions_of(group), bytes = group->size * dimensions * sizeof(unsigned);
  unsigned *load = memset(__cube_allocate(bytes), 0, bytes);
  EACH_NOTICE(piece, *planned) {
    int from = piece->source, to = piece->destination, differing = from ^ to;
    unsigned least = load_route(load, dimensions, from, to, 0);
    for (int high = differing & (differing - 1); high && least; high &= high - 1) {
      unsigned first = load_route(load, dimensions, from, from ^ high, 0);
      unsigned second = first < least ? load_route(load, dimensions, from ^ high, to, 0) : first;
      if (second >= least) continue;
      least = first > second ? first : second;
      piece->relay = from ^ high;
    }
    load_route(load, dimensions, from, piece->relay, piece->bytes);
    load_route(load, dimensions, piece->relay, to, piece->bytes);
  }
  free(load);
}

static int by_rank(const void *first, const void *second) {
  return ((const cube_piece *)first)->rank - ((const cube_piece *)second)->rank;
}

static void *data_of(const cube_piece *pieces, int count, int rank) {
  return ((const cube_piece *)bsearch(&(cube_piece){rank}, pieces, count, sizeof *pieces, by_rank))->data;
}

/* One block, with a place for each piece that this rank is to get, and with the carried ones in theirs. */
static int make_places(heap *routed, cube_piece **received) {
  int count = 0, total = 0;
  EACH_NOTICE(piece, *routed) {
    count++;
    if (piece->bytes > 0x7fff0000 - total) __cube_fail("the pieces for this rank are more than 2 GiB");
    total += sizeof(cube_piece) + ((piece->bytes + 7) & -8);
  }
  cube_piece *place = *received = __cube_allocate(total + 8);
  char *data = (char *)place + ((count * sizeof *place + 7) & -8);
  EACH_NOTICE(piece, *routed) {
    *place++ = (cube_piece){piece->source, piece->bytes, data};
    if (piece->carriage == CARRIED) memcpy(data, piece + 1, piece->bytes);
    data += (piece->bytes + 7) & -8;
  }
  qsort(*received, count, sizeof *place, by_rank);
  return count;
}

/* A long piece on its way in. Its chunks come in order, and one is awaited at a time. */
typedef struct {
  receipt chunks[CHUNKS];
  const notice *piece;
  char *data;
  int tag;
  int arrived;
} inflow;

static int chunks_of(const notice *piece) { return piece->relay == piece->destination ? 1 : CHUNKS; }

static int chunk_start(const notice *piece, int chunk) {
  return chunk == chunks_of(piece) ? piece->bytes : piece->bytes / CHUNKS * chunk;
}

static int chunk_size(const notice *piece, int chunk) {
  return chunk_start(piece, chunk + 1) - chunk_start(piece, chunk);
}

/* A relay passes on several pieces at once, so each planned one has a tag of its own, below the wildcard. */
static int tag_of(const heap *planned, const notice *piece) { return ANY - 1 - (piece - (notice *)planned->bytes); }

static void expect(heap *inflows, const notice *piece, void *data, int tag) {
  *(inflow *)grow(inflows, sizeof(inflow)) = (inflow){.piece = piece, .data = data, .tag = tag};
}

static void post_all(cube_group *group, inflow *flows, int count) {
  for (inflow *flow = flows; flow < flows + count; flow++) {
    const notice *piece = flow->piece;
    int from = piece->relay == group->rank ? piece->source : piece->relay;
    for (int i = 0; i < chunks_of(piece); i++) {
      __cube_post_tagged(group, &flow->chunks[i], from, flow->data + chunk_start(piece, i), chunk_size(piece, i),
                         flow->tag);
    }
  }
}

/* Passes on the chunks of other ranks' pieces as they come. */
static void relay_all(cube_group *group, inflow *flows, int count) {
  receipt **awaited = __cube_allocate(count * sizeof *awaited);
  inflow **open = __cube_allocate(count * sizeof *open);
  int left = 0;
  for (inflow *flow = flows; flow < flows + count; flow++) {
    if (flow->piece->destination == group->rank) continue;
    open[left] = flow;
    awaited[left++] = flow->chunks;
  }
  while (left) {
    int index = kernel_await(awaited, left, 1);
    inflow *flow = open[index];
    int chunk = flow->arrived++;
    __cube_send_tagged(group, flow->piece->destination, flow->data + chunk_start(flow->piece, chunk),
                       chunk_size(flow->piece, chunk), flow->tag);
    awaited[index]++;
    if (flow->arrived < CHUNKS) continue;
    free(flow->data);
    open[index] = open[--left];
    awaited[index] = awaited[left];
  }
  free(open);
  free(awaited);
}

static void move_long_pieces(cube_group *group, heap *outgoing, heap *routed, heap *planned, const cube_piece *pieces,
                             const cube_piece *places, int place_count) {
  int me = group->rank;
  heap inflows = {0};
  EACH_NOTICE(piece, *routed) {
    if (piece->carriage != DIRECT) continue;
    expect(&inflows, piece, data_of(places, place_count, piece->source), group->sequence);
  }
  EACH_NOTICE(piece, *planned) {
    if (piece->destination == me) {
      expect(&inflows, piece, data_of(places, place_count, piece->source), tag_of(planned, piece));
    } else if (piece->relay == me) {
      expect(&inflows, piece, __cube_allocate(piece->bytes), tag_of(planned, piece));
    }
  }
  inflow *flows = (inflow *)inflows.bytes;
  int count = inflows.size / sizeof *flows;
  post_all(group, flows, count);
  EACH_NOTICE(piece, *planned) {
    if (piece->source != me) continue;
    const cube_piece *mine = pieces;
    while (mine->rank != piece->destination) mine++;
    for (int i = 0; i < chunks_of(piece); i++) {
      __cube_send_tagged(group, piece->relay, (char *)mine->data + chunk_start(piece, i), chunk_size(piece, i),
                         tag_of(planned, piece));
    }
  }
  /* In order of rank ^ me, so that the nodes do not all start with the same destination. */
  cube_piece *direct = (cube_piece *)outgoing->bytes;
  int direct_count = outgoing->size / sizeof *direct;
  qsort(direct, direct_count, sizeof *direct, by_rank);
  for (int i = 0; i < direct_count; i++) __cube_send(group, direct[i].rank ^ me, direct[i].data, direct[i].bytes);
  relay_all(group, flows, count);
  for (inflow *flow = flows; flow < flows + count; flow++) {
    while (flow->arrived < chunks_of(flow->piece)) await(&flow->chunks[flow->arrived++]);
  }
  free(flows);
}

int cube_many_to_many(cube_group *group, const cube_piece *pieces, int count, cube_piece **received) {
  __cube_begin(group, __func__, NONE, NONE, NONE);
  __cube_check_pieces(group, pieces, count);
  int me = group->rank, longest_carried = SHORT_PIECE / (dimensions_of(group) + (group->size == 1));
  int plans = is_whole_cube(group) && group->size > 4 ? MOST_PLANNED : 0;
  heap routed = {0}, planned = {0}, direct = {0};
  for (const cube_piece *piece = pieces; piece < pieces + count; piece++) {
    notice note = {me, piece->rank, CARRIED, piece->rank, piece->bytes};
    if (piece->bytes > longest_carried && piece->rank != me) {
      note.carriage = piece->bytes >= PLANNED_BYTES_PER_NODE * group->size && plans-- > 0 ? PLANNED : DIRECT;
    }
    notice *stored = grow(&routed, size_of(&note));
    *stored = note;
    if (note.carriage == CARRIED) memcpy(stored + 1, piece->data, piece->bytes);
    if (note.carriage == DIRECT) append(&direct, &(cube_piece){piece->rank ^ me, piece->bytes, piece->data}, sizeof *piece);
    if (note.carriage == PLANNED) append(&planned, &note, sizeof note);
  }
  spread_notices(group, &routed, &planned);
  plan_routes(group, &planned);
  int arrivals = make_places(&routed, received);
  move_long_pieces(group, &direct, &routed, &planned, pieces, *received, arrivals);
  free(routed.bytes);
  free(planned.bytes);
  free(direct.bytes);
  return arrivals;
}
