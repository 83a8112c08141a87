#include "support/installations.h"

#include <dirent.h>
#include <unistd.h>

static char *root, previous[4096];

void enter_scratch_root(void)
{
    root = scratch_folder();
    REQUIRE(getcwd(previous, sizeof previous) && chdir(root) == 0);
}

/* NOLINTNEXTLINE(misc-no-recursion): the tests' folders are shallow */
static void remove_tree(const char *path)
{
    if (remove(path) == 0)
        return;
    DIR *folder = opendir(path);
    REQUIRE(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char inside[4096];
        snprintf(inside, sizeof inside, "%s/%s", path, entry->d_name);
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            remove_tree(inside);
    }
    closedir(folder);
    REQUIRE(rmdir(path) == 0);
}

void leave_scratch_root(void)
{
    REQUIRE(chdir(previous) == 0);
    remove_tree(root);
    free(root);
}

static FILE *create(const char *path)
{
    REQUIRE(xpsc_create_folders_for(NULL, path, &test_error) == XPSC_OK);
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    return file;
}

void put_file(const char *path, const char *text)
{
    FILE *file = create(path);
    REQUIRE(fputs(text, file) >= 0 && fclose(file) == 0);
}

void put_tile(const char *pack, bool overlay, const char *objects)
{
    xpsc_sink *sink = memory_sink(NULL);
    xpsc_dsf_writer *writer;
    char path[4096];
    size_t size;
    ASSERT_OK(xpsc_dsf_writer_new(sink, NULL, &writer, &test_error));
    ASSERT_OK(xpsc_dsf_set_tile(writer, -9, 47, &test_error));
    ASSERT_OK(xpsc_dsf_set_property(writer, "sim/overlay", overlay ? "1" : "0", &test_error));
    for (uint32_t number = 0; *objects; objects += size + (objects[size] == ' '), number++) {
        size = strcspn(objects, " ");
        xpsc_dsf_item item = {.size = sizeof item,
                              .kind = XPSC_DSF_DEFINITION,
                              .table = XPSC_DSF_OBJECTS,
                              .definition = number,
                              .name = {objects, size}};
        ASSERT_OK(xpsc_dsf_write(writer, &item, &test_error));
    }
    ASSERT_OK(xpsc_dsf_writer_finish(writer, NULL, &test_error));
    xpsc_dsf_writer_free(writer);

    char *bytes = sink_result(sink, &size);
    snprintf(path, sizeof path, "%s/Earth nav data/+40-010/+47-009.dsf", pack);
    FILE *file = create(path);
    REQUIRE(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    free(bytes);
}
