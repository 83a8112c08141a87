/* Random polygons, curves and roads are cut into a pack, which is read back and compared. */
#include "cases.h"

#include "workshop.h"
#include <math.h>

#define FEATURES 150
#define CORNERS 12
#define PROBES 16
#define TURN 6.283185307179586

/* An ordinary corner, the equator at the prime meridian, and 180 degrees from either side. */
static const xpsc_point corners[] = {{-8, 47}, {0, 0}, {180, -17}, {-180, 60}};

typedef struct specimen {
    xpsc_path_point points[3 * CORNERS + 4];
    xpsc_path paths[2];
    size_t count;
    double radius;
    bool curved, textured;
    xpsc_point probes[PROBES];

    /* Of its parts. */
    double amount, step;
    size_t parts, hits[PROBES];
    bool has_curves;
} specimen;

static struct {
    xpsc_point corner;
    test_random random;
    specimen all[FEATURES];
    struct {
        xpsc_point at;
        int tile, count;
    } crossings[40 * FEATURES]; /* The ends of roads that are on a border. */
    size_t crossing_count;
} trial;

static bool count_one(void *user, const xpsc_intersection *intersection)
{
    (void)intersection;
    ++*(size_t *)user;
    return true;
}

static bool is_simple(xpsc_path path)
{
    size_t count = 0;
    ASSERT_OK(xpsc_path_self_intersections(NULL, path, 1e-10, count_one, &count, &test_error));
    return count == 0;
}

static double length_of(xpsc_path path)
{
    double length;
    ASSERT_OK(xpsc_path_length(path, 1e-10, &length, &test_error));
    return length;
}

/* On a lattice, vertices and whole sides fall on the borders. */
static xpsc_path_point point_at(xpsc_point centre, double radius, double angle, double lattice)
{
    xpsc_path_point at = {.x = centre.x + radius * cos(angle), .y = centre.y + radius * sin(angle)};
    if (lattice > 0)
        at = (xpsc_path_point){.x = round(at.x / lattice) * lattice,
                               .y = round(at.y / lattice) * lattice};
    return at;
}

/* A star around the corner, with a hole if it is an area. Gives whether that is valid. */
static bool draw(specimen *made, bool area)
{
    test_random *random = &trial.random;
    double radius = ldexp(1, 1 - (int)random_below(random, 10));
    *made = (specimen){.radius = radius, .count = 1, .curved = random_below(random, 3) == 0};
    double lattice = made->curved || random_below(random, 2) ? 0 : radius / 8;
    xpsc_point centre = {trial.corner.x + random_between(random, -0.6, 0.6) * radius,
                         trial.corner.y + random_between(random, -0.6, 0.6) * radius};
    double way = random_below(random, 2) ? TURN : -TURN;
    xpsc_path_point *next = made->points;
    for (size_t i = 0; i < CORNERS; i++) {
        double angle = way * (double)i / CORNERS;
        *next++ = point_at(centre, radius * random_between(random, 0.4, 1), angle, lattice);
        for (int k = 1; made->curved && k < 3 && (area || i + 1 < CORNERS); k++) {
            *next = point_at(centre, radius * random_between(random, 0.5, 1),
                             angle + way * k / (3 * CORNERS), 0);
            next++->role = XPSC_CONTROL;
        }
    }
    made->paths[0] = (xpsc_path){made->points, (size_t)(next - made->points), area};
    if (area && random_below(random, 2)) {
        made->paths[made->count++] = (xpsc_path){next, 4, true};
        for (size_t i = 0; i < 4; i++)
            *next++ = point_at(centre, radius * 0.2, way * (double)i / 4, lattice);
    }
    for (size_t i = 0; i < PROBES; i++)
        made->probes[i] = (xpsc_point){centre.x + random_between(random, -radius, radius),
                                       centre.y + random_between(random, -radius, radius)};
    size_t touches = 0;
    if (made->count > 1)
        ASSERT_OK(xpsc_path_intersections(NULL, made->paths[0], made->paths[1], 1e-10, count_one,
                                          &touches, &test_error));
    return !touches && is_simple(made->paths[0]) && is_simple(made->paths[made->count - 1]);
}

static xpsc_point texture_at(const specimen *whole, double x, double y)
{
    return (xpsc_point){0.5 + (x - trial.corner.x) / whole->radius / 4,
                        0.5 + (y - trial.corner.y) / whole->radius / 4};
}

/* A polygon's number is in its definition, and a road's is its subtype. */
static void write_specimen(xpsc_feature_writer *writer, uint32_t number, const char *extension)
{
    specimen *made = &trial.all[number];
    bool area = strcmp(extension, "pol") == 0, road = strcmp(extension, "net") == 0;
    while (!draw(made, area))
        continue;
    made->textured = area && number % 2;

    xpsc_path_point points[2][COUNT_OF(made->points)];
    xpsc_path paths[2][2];
    for (size_t i = 0; i < COUNT_OF(made->points); i++) {
        xpsc_point texture = texture_at(made, made->points[i].x, made->points[i].y);
        points[0][i] = points[1][i] = made->points[i];
        points[0][i].x = number % 3 ? points[0][i].x : xpsc_longitude_near(points[0][i].x, 0);
        points[1][i].x = texture.x;
        points[1][i].y = texture.y;
    }
    for (size_t i = 0; i < 2 * made->count; i++) {
        paths[i % 2][i / 2] = made->paths[i / 2];
        paths[i % 2][i / 2].points = points[i % 2] + (made->paths[i / 2].points - made->points);
    }
    char name[32];
    snprintf(name, sizeof name, "%u.%s", (unsigned)number, extension);
    xpsc_feature feature = {.size = sizeof feature,
                            .kind = road ? XPSC_FEATURE_ROAD : XPSC_FEATURE_POLYGON,
                            .geometry = area ? XPSC_GEOMETRY_AREA : XPSC_GEOMETRY_LINES,
                            .paths = paths[0],
                            .path_count = made->count,
                            .name = xpsc_text_of(road ? "lib/g10/roads.net" : name),
                            .textures = made->textured ? paths[1] : NULL};
    xpsc_feature_traits traits = {.size = sizeof traits, .subtype = &number};
    ASSERT_OK(xpsc_feature_write(writer, &feature, &traits, &test_error));
}

/* Every such end must be there in two tiles, with the same coordinates. */
static void note_crossing(xpsc_path_point end, int tile)
{
    xpsc_point at = {xpsc_longitude_near(end.x, trial.corner.x), end.y};
    if (fabs(at.x - round(at.x)) > 1e-7 && fabs(at.y - round(at.y)) > 1e-7)
        return;
    REQUIRE(at.x == round(at.x) || at.y == round(at.y));
    for (size_t i = 0; i < trial.crossing_count; i++) {
        if (hypot(trial.crossings[i].at.x - at.x, trial.crossings[i].at.y - at.y) < 1e-9) {
            trial.crossings[i].count += trial.crossings[i].tile != tile;
            return;
        }
    }
    REQUIRE(trial.crossing_count < COUNT_OF(trial.crossings));
    trial.crossings[trial.crossing_count].at = at;
    trial.crossings[trial.crossing_count++].tile = tile;
}

static void take_ring(specimen *whole, const xpsc_feature *part, size_t index, double step)
{
    xpsc_path ring = part->paths[index];
    double area = xpsc_path_area(ring);
    REQUIRE(index ? area < 0 : area > 0);
    REQUIRE(is_simple(ring));
    whole->amount += area;
    REQUIRE(!whole->textured == !part->textures);
    for (size_t i = 0; part->textures && i < ring.count; i++) {
        const xpsc_path_point *at = &ring.points[i], *found = &part->textures[index].points[i];
        xpsc_point wanted = texture_at(whole, xpsc_longitude_near(at->x, trial.corner.x), at->y);
        REQUIRE(hypot(found->x - wanted.x, found->y - wanted.y) < 1e-4 + step / whole->radius);
    }
}

static void take_part(const xpsc_feature *part, int west, int south)
{
    bool road = part->kind == XPSC_FEATURE_ROAD;
    specimen *whole = &trial.all[road ? part->item->subtype : strtoul(part->name.data, NULL, 10)];
    const xpsc_dsf_scale *scales = part->item->points.pool->scales;
    double step = road ? 1e-9 : fmaxf(scales[0].scale, scales[1].scale) / 65535;
    whole->step = fmax(whole->step, step);
    whole->parts++;
    for (size_t i = 0; i < part->path_count; i++) {
        xpsc_path path = part->paths[i];
        xpsc_box box = xpsc_path_bounds(path);
        REQUIRE(box.min.x > west - step && box.max.x < west + 1 + step);
        REQUIRE(box.min.y > south - step && box.max.y < south + 1 + step);
        for (size_t j = 0; j < path.count; j++)
            whole->has_curves |= path.points[j].role == XPSC_CONTROL;
        if (part->geometry == XPSC_GEOMETRY_AREA)
            take_ring(whole, part, i, step);
        else
            whole->amount += length_of(path);
        for (size_t end = 0; road && end < 2; end++)
            note_crossing(path.points[end ? path.count - 1 : 0], west * 1000 + south);
    }
    for (size_t i = 0; part->geometry == XPSC_GEOMETRY_AREA && i < PROBES; i++) {
        xpsc_point probe = {xpsc_longitude_near(whole->probes[i].x, west), whole->probes[i].y};
        whole->hits[i] += xpsc_polygon_contains(part->paths, part->path_count, probe);
    }
}

static void read_tile(const char *folder, int west, int south)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/Earth nav data/%+03d%+04d/%+03d%+04d.dsf", folder,
             (south + 90) / 10 * 10 - 90, (west + 180) / 10 * 10 - 180, south, west);
    test_log log;
    xpsc_source *source;
    xpsc_feature_reader *reader;
    const xpsc_feature *part;
    if (xpsc_source_open(NULL, path, &source, NULL) != XPSC_OK)
        return;
    ASSERT_OK(xpsc_feature_reader_new(source, NULL, &reader, &test_error));
    while (xpsc_feature_next(reader, &part, &test_error) == XPSC_OK)
        if (part->kind)
            take_part(part, west, south);
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);

    log_open(&log);
    ASSERT_OK(xpsc_source_open(log.context, path, &source, &test_error));
    ASSERT_OK(xpsc_check(source, NULL, NULL, &test_error));
    /* Random roads on a lattice do overlap. */
    ck_assert_msg(occurrences(log.codes, "overlapping-roads") == log.count, "%s: %s", log.codes,
                  log.last.message);
    xpsc_source_free(source);
    log_close(&log);
    ask_peer_about_file(path, XPSC_FORMAT_DSF);
}

static void cut_and_read(int number, const char *extension)
{
    memset(&trial, 0, sizeof trial);
    trial.corner = corners[(size_t)number % COUNT_OF(corners)];
    trial.random.state = 1000 + (uint64_t)number;
    char *folder = scratch_folder();
    test_log log;
    xpsc_feature_writer *writer;
    log_open(&log);
    ASSERT_OK(xpsc_feature_writer_new_pack(log.context, folder, XPSC_COMPRESSION_NONE,
                                           OPTIONS(.straight = true), &writer, &test_error));
    for (uint32_t i = 0; i < FEATURES; i++)
        write_specimen(writer, i, extension);
    ASSERT_OK(xpsc_feature_writer_finish(writer, &test_error));
    xpsc_feature_writer_free(writer);
    ck_assert_msg(occurrences(log.codes, "coarse-polygon") == log.count, "%s: %s", log.codes,
                  log.last.message);
    log_close(&log);
    for (int x = -4; x < 4; x++)
        for (int y = -4; y < 4; y++)
            read_tile(folder, ((int)trial.corner.x + x + 540) % 360 - 180, (int)trial.corner.y + y);
    remove_tree(folder);
    free(folder);

    size_t parts = 0;
    for (const specimen *whole = trial.all; whole < trial.all + FEATURES; whole++) {
        REQUIRE(whole->has_curves == whole->curved);
        parts += whole->parts;
    }
    REQUIRE(parts > 3 * FEATURES);
}

START_TEST(the_parts_of_polygons_are_valid_and_add_up)
{
    cut_and_read(_i, "pol");
    size_t misses = 0;
    for (const specimen *whole = trial.all; whole < trial.all + FEATURES; whole++) {
        double area = fabs(xpsc_path_area(whole->paths[0]));
        area -= whole->count > 1 ? fabs(xpsc_path_area(whole->paths[1])) : 0;
        REQUIRE(fabs(whole->amount - area) < length_of(whole->paths[0]) * whole->step);
        for (size_t i = 0; i < PROBES; i++)
            misses += whole->hits[i] !=
                      xpsc_polygon_contains(whole->paths, whole->count, whole->probes[i]);
    }
    ck_assert_uint_le(misses, 1); /* Rounding may move an edge past a probe. */
}
END_TEST

static void expect_lengths(void)
{
    for (const specimen *whole = trial.all; whole < trial.all + FEATURES; whole++)
        REQUIRE(fabs(whole->amount - length_of(whole->paths[0])) <
                (double)(CORNERS + whole->parts) * fmax(whole->step, 1e-7));
}

START_TEST(the_parts_of_lines_add_up)
{
    cut_and_read(_i, "lin");
    expect_lengths();
}
END_TEST

START_TEST(roads_add_up_and_meet_on_the_borders)
{
    cut_and_read(_i, "net");
    expect_lengths();
    REQUIRE(trial.crossing_count > FEATURES);
    for (size_t i = 0; i < trial.crossing_count; i++) {
        /* A road may also end, or only touch a border, at a point of the lattice. */
        xpsc_point at = trial.crossings[i].at;
        bool on_lattice = fabs(remainder(at.x + at.y, 0x1p-11)) < 1e-9;
        REQUIRE(trial.crossings[i].count > 0 || on_lattice);
    }
}
END_TEST

TCase *cutting_case(void)
{
    TCase *tests = tcase_create("cutting");
    tcase_add_loop_test(tests, the_parts_of_polygons_are_valid_and_add_up, 0, COUNT_OF(corners));
    tcase_add_loop_test(tests, the_parts_of_lines_add_up, 0, COUNT_OF(corners));
    tcase_add_loop_test(tests, roads_add_up_and_meet_on_the_borders, 0, COUNT_OF(corners));
    return tests;
}
