#define HD_MIN(a, b) ((a) < (b) ? (a) : (b))
#define HD_MAX(a, b) ((a) > (b) ? (a) : (b))
#define HD_ABS(a) ((a) < 0 ? -(a) : (a))
#define HD_FLOOR_DIVIDE(a, b) (((a) < 0 ? (a) - (b) + 1 : (a)) / (b))
