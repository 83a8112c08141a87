/*
 * airports COUNT: print that many made-up airports, with about the mix of rows of the real world.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state = 1;

static double random_unit(void)
{
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(state >> 11) * 0x1p-53;
}

static void print_pair(double lat, double lon)
{
    printf(" % 012.8f % 013.8f", lat, lon);
}

static void print_row(const char *start, double lat, double lon, const char *end)
{
    fputs(start, stdout);
    print_pair(lat, lon);
    fputs(end, stdout);
}

/* A chain that runs east, and if it is a ring comes back further north. */
static void print_chain(double lat, double lon, int closed)
{
    int nodes = 4 + (int)(8 * random_unit()), curved = random_unit() < 0.5;
    for (int i = 0; i < nodes; i++) {
        int back = closed && 2 * i >= nodes, last = i + 1 == nodes;
        int bezier = curved && random_unit() < 0.55;
        double y = lat + 0.0005 * back + 0.0001 * random_unit();
        double x = lon + 0.0004 * (back ? nodes - 1 - i : i) + 0.0001 * random_unit();
        if (bezier && i > 0 && !last && random_unit() < 0.25)
            print_row("111", y, x, " \r\n");
        printf("%d", 111 + bezier + (!last ? 0 : closed ? 2 : 4));
        print_pair(y, x);
        if (bezier)
            print_pair(y + 0.00002 * random_unit(), x + (back ? -0.0001 : 0.0001));
        fputs(closed || last ? " \r\n" : "   1 \r\n", stdout);
    }
}

int main(int argc, char **argv)
{
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    fputs("I\r\n1000 Made-up airports\r\n", stdout);
    for (long i = 0; i < count; i++) {
        double lat = 120 * random_unit() - 55, lon = 358 * random_unit() - 179;
        printf("\r\n1    %4d 0 0 X%05ld Airport %ld\r\n", (int)(3000 * random_unit()), i, i);
        print_row("100   30.48   1   0 0.25 0 2 0 09 ", lat, lon, "    0.00    0.00 1  0 0 0");
        print_row(" 27 ", lat, lon + 0.02, "    0.00    0.00 1  0 0 0\r\n");
        for (int j = 0; j < 2; j++) {
            print_row("10 ", lat + 0.001, lon + 0.01 * j,
                      " xxx  78.00   300 0.0 0.0    60 161161  1 0 0 0.25 0\r\n");
            print_row("19 ", lat - 0.001, lon + 0.01 * j, " 1 windsock\r\n");
            print_row("20 ", lat + 0.002, lon + 0.01 * j, " 123.45 0 2 {@L}A\r\n");
        }
        for (int j = 0; i % 4 == 0 && j < 28; j++) {
            fputs(j < 9 ? "110 1 0.25 90.0000 Taxiway\r\n" : "120 Line\r\n", stdout);
            print_chain(lat + 0.0008 * j, lon, j < 9);
        }
    }
    fputs("99\r\n", stdout);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
