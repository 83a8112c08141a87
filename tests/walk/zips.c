/* Zips that are damaged, and work on a zip that is cut short. tests/cli/zips.sh has real ones. */
#include "cases.h"

#include "io/seek.h"
#include "walk/volume.h"
#include <unistd.h>
#include <xpsc/folders.h>
#include <zlib.h>

static char *folder;
static char home[4096];
static unsigned char sample[8192], zip[16384];
static size_t sample_size, zip_size;

static void put(uint64_t value, size_t size)
{
    for (; size > 0; size--, value >>= 8)
        zip[zip_size++] = (unsigned char)value;
}

static void put_bytes(const void *bytes, size_t size)
{
    memcpy(zip + zip_size, bytes, size);
    zip_size += size;
}

/* What a member's own header and its entry in the directory have in common. */
static void put_facts(const char *name, unsigned method, size_t packed)
{
    put(20, 4);
    put(method, 2);
    put(0, 4);
    put(crc32(0, sample, (uInt)sample_size), 4);
    put(packed, 4);
    put(sample_size, 4);
    put(strlen(name), 4);
}

/* The sample twice, stored and deflated. */
static void make_zip(void)
{
    static const char *const names[] = {"p/notes.txt", "p/nav/apt.dat"};
    unsigned char deflated[sizeof sample];
    uLongf deflated_size = sizeof deflated;
    REQUIRE(compress(deflated, &deflated_size, sample, sample_size) == Z_OK);
    const unsigned char *const data[] = {sample, deflated + 2}; /* Without zlib's own wrapper. */
    size_t sizes[] = {sample_size, deflated_size - 6}, offsets[2];

    zip_size = 0;
    for (unsigned i = 0; i < 2; i++) {
        offsets[i] = zip_size;
        put_bytes("PK\3\4", 4);
        put_facts(names[i], 8 * i, sizes[i]);
        put_bytes(names[i], strlen(names[i]));
        put_bytes(data[i], sizes[i]);
    }
    size_t start = zip_size;
    for (unsigned i = 0; i < 2; i++) {
        put_bytes("PK\1\2\24\0", 6);
        put_facts(names[i], 8 * i, sizes[i]);
        put(0, 10);
        put(offsets[i], 4);
        put_bytes(names[i], strlen(names[i]));
    }
    size_t size = zip_size - start;
    put_bytes("PK\5\6\0\0\0\0\2\0\2\0", 12);
    put(size, 4);
    put(start, 6);
}

static void save_zip(size_t size)
{
    remove("x.zip");
    FILE *file = fopen("x.zip", "wb");
    REQUIRE(file && fwrite(zip, 1, size, file) == size && fclose(file) == 0);
}

static void enter_folder(void)
{
    xpsc_source *source = sample_source(NULL, "sample.dat");
    ASSERT_OK(xpsc_source_read(source, sample, sizeof sample, &sample_size, &test_error));
    xpsc_source_free(source);
    folder = scratch_folder();
    REQUIRE(getcwd(home, sizeof home) && chdir(folder) == 0);
    make_zip();
    save_zip(zip_size);
}

static void leave_folder(void)
{
    REQUIRE(chdir(home) == 0);
    remove_scratch_folder(folder);
}

/* Whether it can be read. If it can, it is the sample. */
static bool is_whole(const char *path)
{
    unsigned char bytes[sizeof sample];
    xpsc_source *source;
    size_t size;
    bool read = xpsc_source_open(NULL, path, &source, &test_error) == XPSC_OK &&
                xpsc_source_read(source, bytes, sizeof bytes, &size, &test_error) == XPSC_OK;
    xpsc_source_free(source);
    REQUIRE(!read || (size == sample_size && memcmp(bytes, sample, size) == 0));
    return read;
}

START_TEST(damage_never_gives_wrong_bytes)
{
    test_random random = {1};
    unsigned refused = 0;
    ck_assert(is_whole("x.zip/p/notes.txt") && is_whole("x.zip/./p//nav/apt.dat"));
    ck_assert(!is_whole("x.zip/p/nav") && !is_whole("x.zip/p/nav/apt"));
    for (int round = 0; round < 1500; round++) {
        /* Most of what is not checksummed is in the directory, at the end. */
        size_t at = zip_size - 1 - random_below(&random, round % 4 ? 140 : zip_size);
        unsigned char before = zip[at];
        zip[at] = round % 3 ? (unsigned char)random_bits(&random) : 0xff;
        save_zip(round % 16 ? zip_size : at);
        refused += !is_whole("x.zip/p/notes.txt") + !is_whole("x.zip/p/nav/apt.dat");
        zip[at] = before;
    }
    ck_assert_uint_gt(refused, 500);
}
END_TEST

START_TEST(a_member_can_be_read_from_anywhere)
{
    test_random random = {2};
    xpsc_source *source;
    ASSERT_OK(xpsc_source_open(NULL, _i ? "x.zip/p/notes.txt" : "x.zip/p/nav/apt.dat", &source,
                               &test_error));
    for (int round = 0; round < 100; round++) {
        unsigned char bytes[100];
        size_t size, at = random_below(&random, sample_size - sizeof bytes);
        ASSERT_OK(xpi_source_seek(source, at, &test_error));
        ASSERT_OK(xpsc_source_read(source, bytes, sizeof bytes, &size, &test_error));
        REQUIRE(size == sizeof bytes && memcmp(bytes, sample + at, size) == 0);
    }
    xpsc_source_free(source);
}
END_TEST

START_TEST(a_listing_has_the_scenery)
{
    xpsc_listing *listing;
    xpsc_source *source;
    xpsc_contents contents = {.size = sizeof contents};
    ck_assert(xpsc_holds_files("x.zip") && xpsc_holds_files("x.zip/p/") && xpsc_holds_files("."));
    ck_assert(!xpsc_holds_files("x.zip/p/notes.txt") && !xpsc_is_folder("x.zip"));
    ASSERT_OK(xpsc_listing_new(NULL, "x.zip", &listing, &test_error));
    ck_assert_uint_eq(xpsc_listing_count(listing), 1);
    ck_assert_str_eq(xpsc_listing_path(listing, 0), "x.zip/p/nav/apt.dat");
    ck_assert_str_eq(xpsc_listing_relative(listing, 0), "p/nav/apt.dat");
    ASSERT_FAILS(xpsc_listing_open(listing, 1, &source, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_OK(xpsc_listing_open(listing, 0, &source, &test_error));
    xpsc_listing_free(listing);
    ASSERT_OK(xpsc_info(source, NULL, &contents, &test_error));
    ck_assert_uint_eq(contents.airports, 1);
    xpsc_source_free(source);
}
END_TEST

/* Counts down to one failure. */
typedef struct fuse {
    long left, blocks;
} fuse;

static void *resize(void *user, void *block, size_t size)
{
    fuse *allocations = user;
    if (--allocations->left == 0)
        return NULL;
    allocations->blocks += !block;
    return realloc(block, size);
}

static void release(void *user, void *block)
{
    ((fuse *)user)->blocks--;
    free(block);
}

static bool go_on(void *user, const char *name, uint64_t done, uint64_t total)
{
    (void)name, (void)done, (void)total;
    return --((fuse *)user)->left != 0;
}

/* Fail each allocation in turn, or cancel at each report of progress. */
START_TEST(interrupted_work_leaves_only_whole_files)
{
    const xpsc_folder_options where = {.size = sizeof where, .output = "out", .whole_pack = true};
    bool cancel = _i;
    for (long moment = 1;; moment++) {
        fuse allocations = {0}, reports = {0}, *lit = cancel ? &reports : &allocations;
        xpsc_folder_summary done = {.size = sizeof done};
        xpsc_context *context;
        ASSERT_OK(xpsc_context_new(&(xpsc_allocator){resize, release, &allocations}, &context));
        xpsc_context_on_progress(context, go_on, &reports);
        lit->left = moment;
        xpsc_status status = xpsc_migrate_folder(context, "x.zip/p", XPSC_ENCODING_LEGACY, NULL,
                                                 &where, &done, &test_error);
        xpsc_context_free(context);
        REQUIRE(allocations.blocks == 0 && done.failed == 0);
        REQUIRE(is_whole("out/nav/apt.dat") >= done.unchanged);
        REQUIRE(is_whole("out/notes.txt") >= done.copied);
        remove("out/nav/apt.dat");
        remove("out/notes.txt");
        rmdir("out/nav");
        REQUIRE(rmdir("out") == 0 || access("out", F_OK) != 0);
        if (lit->left > 0) {
            ASSERT_OK(status);
            ck_assert(moment > 4 && done.unchanged == 1 && done.copied == 1);
            break;
        }
        ASSERT_FAILS(status, cancel ? XPSC_E_CANCELLED : XPSC_E_MEMORY, NULL);
    }
}
END_TEST

TCase *zips_case(void)
{
    TCase *tests = tcase_create("zips");
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    tcase_add_test(tests, damage_never_gives_wrong_bytes);
    tcase_add_loop_test(tests, a_member_can_be_read_from_anywhere, 0, 2);
    tcase_add_test(tests, a_listing_has_the_scenery);
    tcase_add_loop_test(tests, interrupted_work_leaves_only_whole_files, 0, 2);
    return tests;
}
