/* Multi-scatter. E-cube routes would put half of the pieces on the root's first link. So the root gives each piece the
 * least loaded of the links that lead towards its node, and the neighbour on that link passes it on. */
#include <stdlib.h>
#include <string.h>

#include "collective.h"

/* With fewer links, passing pieces on costs more than it saves. */
#define FEWEST_DIMENSIONS 4

/* A shorter piece travels inside the neighbour's bundle. A longer one follows it, to be passed on as it comes. */
#define LONG_PIECE 512

/* What a start-up costs, in bytes on a link. */
#define PIECE_LOAD 256

/* A bundle is a row of these, each followed by its piece if that is short. */
typedef struct {
  int rank;
  int bytes;
} label;

static int size_in_bundle(int bytes) { return sizeof(label) + (bytes < LONG_PIECE ? (bytes + 3) & -4 : 0); }

static int least_loaded(const unsigned *load, int links) {
  int best = NONE;
  for (int link = 0; links; link++, links >>= 1) {
    if (links & 1 && (best == NONE || load[link] < load[best])) best = link;
  }
  return best;
}

/* A long piece needs no help if it is for a node beyond the neighbour, and e-cube routing takes that link anyway. */
static int goes_directly(int route, int link, int bytes) {
  return bytes >= LONG_PIECE && route != 1 << link && (route & -route) == 1 << link;
}

static void deal_out(cube_group *group, const cube_piece *pieces, int count) {
  int dimensions = dimensions_of(group), total = 0;
  unsigned load[MAX_DIMENSIONS] = {0};
  int size[MAX_DIMENSIONS] = {0};
  signed char *links = __cube_allocate(count);
  /* Pieces with little choice go first, and the others even out the load. */
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < count; i++) {
      int route = pieces[i].rank ^ group->rank, bytes = pieces[i].bytes;
      if (is_power_of_two(route & (route - 1)) == pass) continue;
      int link = links[i] = bytes ? least_loaded(load, route) : NONE;
      if (link == NONE) continue;
      load[link] += bytes + PIECE_LOAD;
      if (goes_directly(route, link, bytes)) continue;
      size[link] += size_in_bundle(bytes);
      total += size_in_bundle(bytes);
    }
  }
  char *bundles = __cube_allocate(total), *end[MAX_DIMENSIONS];
  for (int link = 0; link < dimensions; link++) end[link] = link ? end[link - 1] + size[link - 1] : bundles;
  for (int i = 0; i < count; i++) {
    int link = links[i], bytes = pieces[i].bytes;
    if (link == NONE || goes_directly(pieces[i].rank ^ group->rank, link, bytes)) continue;
    *(label *)end[link] = (label){pieces[i].rank, bytes};
    if (bytes < LONG_PIECE) memcpy(end[link] + sizeof(label), pieces[i].data, bytes);
    end[link] += size_in_bundle(bytes);
  }
  for (int link = 0; link < dimensions; link++) {
    __cube_send(group, group->rank ^ 1 << link, end[link] - size[link], size[link]);
  }
  for (int i = 0; i < count; i++) {
    int link = links[i], bytes = pieces[i].bytes;
    if (link == NONE || bytes < LONG_PIECE) continue;
    int directly = goes_directly(pieces[i].rank ^ group->rank, link, bytes);
    __cube_send(group, directly ? pieces[i].rank : group->rank ^ 1 << link, pieces[i].data, bytes);
  }
  free(bundles);
  free(links);
}

static void pass_on(cube_group *group, void *mine, int room, int root) {
  int size = __cube_expect(group, root), served = 0;
  char *bundle = __cube_allocate(size);
  __cube_receive(group, root, bundle, size);
  for (char *at = bundle; at < bundle + size; at += size_in_bundle(((label *)at)->bytes)) {
    label piece = *(label *)at;
    served |= piece.rank == group->rank;
    if (piece.bytes < LONG_PIECE && piece.rank == group->rank) {
      __cube_keep(mine, room, at + sizeof piece, piece.bytes);
    } else if (piece.bytes < LONG_PIECE) {
      __cube_send(group, piece.rank, at + sizeof piece, piece.bytes);
    } else if (piece.rank == group->rank) {
      __cube_receive(group, root, mine, room);
    } else {
      void *data = __cube_allocate(piece.bytes);
      __cube_receive(group, root, data, piece.bytes);
      __cube_send(group, piece.rank, data, piece.bytes);
      free(data);
    }
  }
  free(bundle);
  if (room && !served) __cube_fail("this rank expects %d bytes, and the root has none for it", room);
}

void __cube_multiscatter(cube_group *group, const cube_piece *pieces, int count, void *mine, int room, int root) {
  int relayed = is_whole_cube(group) && group->size >= 1 << FEWEST_DIMENSIONS;
  if (group->rank != root) {
    if (relayed && is_power_of_two(group->rank ^ root)) {
      pass_on(group, mine, room, root);
    } else if (room) {
      __cube_receive(group, relayed ? ANY : root, mine, room);
    }
    return;
  }
  if (relayed) deal_out(group, pieces, count);
  for (const cube_piece *piece = pieces; piece < pieces + count; piece++) {
    if (piece->rank == root) {
      __cube_keep(mine, room, piece->data, piece->bytes);
    } else if (!relayed && piece->bytes) {
      __cube_send(group, piece->rank, piece->data, piece->bytes);
    }
  }
}

void cube_multiscatter(cube_group *group, const cube_piece *pieces, int count, void *mine, int bytes, int root) {
  __cube_begin(group, __func__, root, NONE, NONE);
  __cube_check_rank(group, root, "root");
  if (group->rank == root) __cube_check_pieces(group, pieces, count);
  __cube_multiscatter(group, pieces, count, mine, __cube_bytes(bytes, 1), root);
}
