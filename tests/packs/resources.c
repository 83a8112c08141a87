/* Which tiles load, and which files their definitions stand for. */
#include "cases.h"

#include "support/installations.h"

static char answer[1024];

static void add_to_answer(const char *word)
{
    size_t size = strlen(answer);
    snprintf(answer + size, sizeof answer - size, "%s%s", size ? " " : "", word);
}

static xpsc_installation *open_here(void)
{
    xpsc_installation *installation;
    ASSERT_OK(xpsc_installation_open(NULL, ".", NULL, &installation, &test_error));
    answer[0] = '\0';
    return installation;
}

static const char *layers_at(int32_t west, int32_t south)
{
    xpsc_installation *installation = open_here();
    const xpsc_pack_tile *const *layers;
    size_t count;
    ASSERT_OK(xpsc_installation_tile(installation, west, south, &layers, &count, &test_error));
    for (size_t i = 0; i < count; i++) {
        add_to_answer(layers[i]->pack->name);
        ck_assert(layers[i]->overlay == (i + 1 < count));
        ck_assert_ptr_eq(xpsc_installation_pack_of(installation, layers[i]->path), layers[i]->pack);
    }
    ASSERT_FAILS(xpsc_installation_tile(installation, 180, 0, &layers, &count, &test_error),
                 XPSC_E_ARGUMENT, NULL);
    xpsc_installation_free(installation);
    return answer;
}

START_TEST(the_first_base_mesh_ends_the_stack)
{
    put_tile("Global Scenery/X-Plane 12 Global Scenery", false, "");
    put_tile(CUSTOM "A", true, "");
    put_tile(CUSTOM "C", true, "");
    ck_assert_str_eq(layers_at(-9, 47), "A C X-Plane 12 Global Scenery");
    ck_assert_str_eq(layers_at(-9, 46), "");
    put_tile("Global Scenery/X-Plane 12 Demo Areas", false, "");
    ck_assert_str_eq(layers_at(-9, 47), "A C X-Plane 12 Demo Areas");
    put_tile(CUSTOM "B", false, "");
    ck_assert_str_eq(layers_at(-9, 47), "A B");
    put_file(CUSTOM "scenery_packs.ini", INI_HEADER "SCENERY_PACK_DISABLED " CUSTOM "B/\n");
    put_file(CUSTOM "A/Earth nav data/+40-010/+47-009.dsf", "damaged");
    ck_assert_str_eq(layers_at(-9, 47), "C X-Plane 12 Demo Areas");
}
END_TEST

/* The file's name; then ? if it is conditional, and *N for a weight. */
static void take_resource(void *user, const xpsc_resource *resource)
{
    static const char *const origins[] = {"missing:", "", "backup:", "local:"};
    char word[256];
    (void)user;
    int size = snprintf(word, sizeof word, "%s%s%s", origins[resource->origin],
                        resource->path ? strrchr(resource->path, '/') + 1 : "-",
                        resource->conditional ? "?" : "");
    if (resource->path && resource->weight != 1)
        snprintf(word + size, sizeof word - (size_t)size, "*%d", (int)resource->weight);
    add_to_answer(word);
}

static const char *resolved(const char *definition)
{
    xpsc_installation *installation = open_here();
    const xpsc_pack_tile *const *layers;
    size_t count;
    ASSERT_OK(xpsc_installation_tile(installation, -9, 47, &layers, &count, &test_error));
    ASSERT_OK(xpsc_installation_resolve(installation, layers[0], xpsc_text_of(definition), false,
                                        take_resource, NULL, &test_error));
    xpsc_installation_free(installation);
    return answer;
}

#define REGION(lines) "REGION_DEFINE r\n" lines "\nREGION r\n"

/* The lower library always has EXPORT v/x.obj low. */
static const struct {
    const char *upper, *expected;
} libraries[] = {
    {"", "low"},
    {"EXPORT v/x.obj a\nEXPORT\tv\\x.obj\t b  \n", "a b"},
    {"EXPORT_RATIO 3 v:x.obj a\n", "a*3"},
    {"EXPORT_EXTEND v/x.obj a\n", "a low"},
    {"EXPORT_EXCLUDE v/x.obj a\nEXPORT v/x.obj b\n", "a"},
    {"EXPORT_BACKUP v/x.obj a\n", "low"},
    {"EXPORT V/X.obj a\n", "low"},
    {"EXPORT v/x.obj gone\n", "-"},
    {"EXPORT v/x.obj ../Lower/low\n", "low"},
    {"PRIVATE\nEXPORT v/x.obj a\nDEPRECATED\nEXPORT v/x.obj b\n", "a b"},
    {"EXPORT_SEASON win v/x.obj a\n", "a? low"},
    {"EXPORT_SEASON spr,sum v/x.obj a\nEXPORT_RATIO_SEASON fal,win 2 v/x.obj b\n", "a? b?*2"},
    {"EXPORT_EXCLUDE_SEASON win v/x.obj a\nEXPORT_EXTEND_SEASON win v/x.obj b\n", "a? low"},
    {REGION("REGION_RECT -9 47 -9 47") "EXPORT v/x.obj a\n", "a"},
    {REGION("REGION_RECT -8 47 0 50") "EXPORT v/x.obj a\n", "low"},
    {REGION("REGION_RECT 0 0 1 1\nREGION_RECT -20 40 -9 47") "EXPORT v/x.obj a\n", "a"},
    {REGION("REGION_ALL") "EXPORT v/x.obj a\n", "a"},
    {REGION("REGION_ALL\nREGION_DREF sim/snow > 0") "EXPORT v/x.obj a\n", "a? low"},
    {REGION("REGION_BITMAP b") "EXPORT v/x.obj a\n", "a? low"},
};

START_TEST(each_form_of_export)
{
    char text[512];
    snprintf(text, sizeof text, LIBRARY_HEADER "%s", libraries[_i].upper);
    put_tile(CUSTOM "Field", true, "");
    put_file(CUSTOM "Higher/library.txt", text);
    put_file(CUSTOM "Higher/a", "");
    put_file(CUSTOM "Higher/b", "");
    put_file(CUSTOM "Lower/library.txt", LIBRARY_HEADER "EXPORT v/x.obj low\n");
    put_file(CUSTOM "Lower/low", "");
    ck_assert_str_eq(resolved("v/x.obj"), libraries[_i].expected);
}
END_TEST

START_TEST(a_library_then_the_pack_then_a_backup)
{
    put_tile(CUSTOM "Field", true, "");
    put_file(CUSTOM "Library/library.txt",
             LIBRARY_HEADER "EXPORT a.obj x\nEXPORT_BACKUP b.obj x\nEXPORT_BACKUP c.obj x\n");
    put_file(CUSTOM "Library/x", "");
    put_file(CUSTOM "Field/a.obj", "");
    put_file(CUSTOM "Field/B.obj", "");
    ck_assert_str_eq(resolved("a.obj"), "x");
    ck_assert_str_eq(resolved("b.obj"), "local:B.obj");
    ck_assert_str_eq(resolved("c.obj"), "backup:x");
    ck_assert_str_eq(resolved("d.obj"), "missing:-");
    ck_assert_str_eq(resolved("terrain_Water"), "");
}
END_TEST

/* Beside each lie t.dds, "2 t.png" and o.obj, whose texture is t.dds. */
static const struct {
    const char *name, *text, *expected;
} assets[] = {
    {"x.obj", "TEXTURE t.png\nTEXTURE_LIT\nTEXTURE_MAP normal 2 t.png\n", "t.dds 2 t.png"},
    {"x.obj", "TEXTURE_DRAPED_NORMAL 1.5 t.png # old.png\n", "t.dds"},
    {"x.obj", "TEXTURE t\nVT 0 0 0\nTEXTURE_LIT gone.png\n", "t.dds"},
    {"x.obj", "I\n700\nOBJ\n\nt // texture\n", "t.dds"},
    {"x.pol", "TEXTURE_TILE 4 4 8 8 t.png\nDECAL_LIB lib/gone.dcl\n", "t.dds -"},
    {"x.fac", "OBJ o.obj\nFACADE_SCRAPER_MODEL o.obj o.obj 1 2\n", "o.obj o.obj o.obj t.dds"},
    {"x.str", "OBJECT 0 360 o.obj\n", "o.obj t.dds"},
    {"x.net", "TEXTURE 3 t.png\nOBJECT_GRADED DIST o.obj 1 2\n", "t.dds o.obj t.dds"},
    {"x.ter", "BASE_TEX_NOWRAP ..\\art\\t.png\nBORDER_TEX gone.png\n", "t.dds -"},
    {"x.agp", "NEW_KEYWORD left o.obj\nNEW_KEYWORD gone.obj\n", "o.obj t.dds"},
};

static void take_name(void *user, const xpsc_resource *resource)
{
    (void)user;
    if (resource->referrer)
        add_to_answer(resource->path ? strrchr(resource->path, '/') + 1 : "-");
}

START_TEST(what_each_kind_of_asset_refers_to)
{
    const xpsc_pack_tile *const *layers;
    size_t count;
    char path[64];
    snprintf(path, sizeof path, "art/%s", assets[_i].name);
    put_tile(".", true, "");
    put_file(path, assets[_i].text);
    put_file("art/t.dds", "");
    put_file("art/2 t.png", "");
    put_file("art/o.obj", "I\n800\nOBJ\nTEXTURE t.png\n");
    xpsc_installation *installation = open_here();
    ASSERT_OK(xpsc_installation_tile(installation, -9, 47, &layers, &count, &test_error));
    ASSERT_OK(xpsc_installation_resolve(installation, layers[0], xpsc_text_of(path), true,
                                        take_name, NULL, &test_error));
    ck_assert_str_eq(answer, assets[_i].expected);
    xpsc_installation_free(installation);
}
END_TEST

TCase *resources_case(void)
{
    TCase *tests = tcase_create("resources");
    tcase_add_checked_fixture(tests, enter_scratch_root, leave_scratch_root);
    tcase_add_test(tests, the_first_base_mesh_ends_the_stack);
    tcase_add_loop_test(tests, each_form_of_export, 0, COUNT_OF(libraries));
    tcase_add_test(tests, a_library_then_the_pack_then_a_backup);
    tcase_add_loop_test(tests, what_each_kind_of_asset_refers_to, 0, COUNT_OF(assets));
    return tests;
}
