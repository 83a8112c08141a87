# What the binding uses of the public headers. The C compiler holds each line to them.
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "<xpsc/xpsc.h>" nogil:
    ctypedef bint flag "bool"

    # base.h and io.h
    ctypedef enum status "xpsc_status":
        XPSC_OK, XPSC_END, XPSC_E_MEMORY, XPSC_E_NOT_FOUND
    ctypedef struct diagnostic "xpsc_diagnostic":
        int status
        uint32_t column
        uint64_t line
        int64_t offset
        const char *code
        char file[1024]
        char message[384]
        char remedy[256]
    ctypedef struct xpsc_text:
        const char *data
        size_t size
    ctypedef struct xpsc_context
    ctypedef struct xpsc_source
    ctypedef struct xpsc_sink
    ctypedef enum xpsc_format:
        XPSC_FORMAT_UNKNOWN, XPSC_FORMAT_APT, XPSC_FORMAT_DSF
    ctypedef enum xpsc_compression:
        XPSC_COMPRESSION_NONE
    ctypedef enum xpsc_existing:
        XPSC_EXISTING_REFUSE, XPSC_EXISTING_REPLACE, XPSC_EXISTING_BACK_UP_NEXT
    ctypedef enum xpsc_limit:
        pass
    const char *xpsc_version()
    status xpsc_context_new(void *, xpsc_context **)
    void xpsc_context_free(xpsc_context *)
    void xpsc_context_on_diagnostic(xpsc_context *, void (*)(void *, const diagnostic *), void *)
    void xpsc_context_on_progress(
        xpsc_context *, flag (*)(void *, const char *, uint64_t, uint64_t), void *)
    void xpsc_context_set_strict(xpsc_context *, flag)
    void xpsc_context_set_jobs(xpsc_context *, unsigned)
    status xpsc_context_set_limit(xpsc_context *, xpsc_limit, uint64_t)
    const char *xpsc_format_name(xpsc_format)
    const char *xpsc_compression_name(xpsc_compression)
    flag xpsc_guess_from_name(const char *, xpsc_format *, xpsc_compression *)
    xpsc_compression xpsc_compression_for(const char *, xpsc_compression)
    status xpsc_source_open(xpsc_context *, const char *, xpsc_source **, diagnostic *)
    status xpsc_source_from_memory(
        xpsc_context *, const char *, const void *, size_t, xpsc_source **, diagnostic *)
    status xpsc_source_from_callback(
        xpsc_context *, const char *, int (*)(void *, void *, size_t, size_t *), void *,
        xpsc_source **, diagnostic *)
    status xpsc_source_identify(xpsc_source *, xpsc_format *, xpsc_compression *, diagnostic *)
    void xpsc_source_rest(xpsc_source *)
    void xpsc_source_free(xpsc_source *)
    status xpsc_sink_create(xpsc_context *, const char *, xpsc_existing, xpsc_sink **, diagnostic *)
    status xpsc_sink_to_memory(xpsc_context *, const char *, xpsc_sink **, diagnostic *)
    status xpsc_sink_to_callback(
        xpsc_context *, const char *, int (*)(void *, const void *, size_t), void *, xpsc_sink **,
        diagnostic *)
    status xpsc_sink_compress(xpsc_sink *, xpsc_compression, diagnostic *)
    status xpsc_sink_compress_for(
        xpsc_sink *, xpsc_source *, xpsc_format, xpsc_compression, diagnostic *)
    status xpsc_sink_write(xpsc_sink *, const void *, size_t, diagnostic *)
    status xpsc_sink_commit(xpsc_sink *, diagnostic *)
    xpsc_text xpsc_sink_data(const xpsc_sink *)
    void xpsc_sink_free(xpsc_sink *)
    flag xpsc_holds_files(const char *)
    ctypedef struct xpsc_listing
    status xpsc_listing_new(xpsc_context *, const char *, xpsc_listing **, diagnostic *)
    size_t xpsc_listing_count(const xpsc_listing *)
    const char *xpsc_listing_path(const xpsc_listing *, size_t)
    void xpsc_listing_free(xpsc_listing *)

    # path.h, geom.h, earth.h and fit.h
    ctypedef enum xpsc_encoding:
        pass
    ctypedef struct xpsc_point:
        double x, y
    ctypedef struct xpsc_path_point:
        double x, y, z
        int role
        uint32_t tag
    ctypedef struct xpsc_path:
        const xpsc_path_point *points
        size_t count
        flag closed
    ctypedef struct xpsc_box:
        xpsc_point min, max
    ctypedef struct xpsc_position:
        size_t index
        double t
        xpsc_point point
    ctypedef struct xpsc_intersection:
        xpsc_position first, second
    ctypedef flag intersection_fn(void *, const xpsc_intersection *) noexcept
    ctypedef struct xpsc_frame:
        pass
    ctypedef struct builder "xpsc_path_builder"
    status xpsc_path_validate(xpsc_path, diagnostic *)
    status xpsc_path_builder_new(xpsc_context *, builder **, diagnostic *)
    void xpsc_path_builder_clear(builder *)
    status xpsc_path_builder_paths(builder *, const xpsc_path **, size_t *, diagnostic *)
    void xpsc_path_builder_free(builder *)
    xpsc_box xpsc_path_bounds(xpsc_path)
    double xpsc_path_area(xpsc_path)
    flag xpsc_polygon_contains(const xpsc_path *, size_t, xpsc_point)
    status xpsc_path_length(xpsc_path, double, double *, diagnostic *)
    status xpsc_path_at_lengths(
        xpsc_path, const double *, size_t, double, xpsc_position *, diagnostic *)
    status xpsc_path_nearest(xpsc_path, xpsc_point, xpsc_position *, diagnostic *)
    status xpsc_path_flatten(xpsc_context *, xpsc_path, double, builder *, diagnostic *)
    status xpsc_path_reverse(xpsc_context *, xpsc_path, builder *, diagnostic *)
    status xpsc_path_part(
        xpsc_context *, xpsc_path, xpsc_position, xpsc_position, builder *, diagnostic *)
    status xpsc_path_intersections(
        xpsc_context *, xpsc_path, xpsc_path, double, intersection_fn *, void *, diagnostic *)
    status xpsc_path_self_intersections(
        xpsc_context *, xpsc_path, double, intersection_fn *, void *, diagnostic *)
    status xpsc_path_offset(
        xpsc_context *, xpsc_path, double, double, double, builder *, diagnostic *)
    status xpsc_path_fit(
        xpsc_context *, xpsc_path, double, void *, builder *, double *, diagnostic *)
    status xpsc_frame_at(xpsc_point, xpsc_frame *, diagnostic *)
    xpsc_point xpsc_frame_project(const xpsc_frame *, xpsc_point)
    xpsc_point xpsc_frame_unproject(const xpsc_frame *, xpsc_point)
    status xpsc_earth_distance(xpsc_point, xpsc_point, double *, diagnostic *)
    status xpsc_earth_length(xpsc_path, double, double *, diagnostic *)
    status xpsc_earth_area(xpsc_path, double *, diagnostic *)
    status xpsc_earth_bounds(xpsc_path, xpsc_box *, diagnostic *)
    status xpsc_earth_flatten(xpsc_context *, xpsc_path, double, builder *, diagnostic *)
    status xpsc_earth_fit(
        xpsc_context *, xpsc_path, double, void *, builder *, double *, diagnostic *)

    # apt.h, apt_rows.h, apt_schema.h and apt_listing.h
    ctypedef struct xpsc_apt_position:
        int64_t lat, lon
    ctypedef struct xpsc_apt_pair:
        int32_t named, other
    ctypedef struct xpsc_apt_styles:
        const int32_t *values
        size_t count
    ctypedef struct xpsc_apt_row:
        int32_t code
        uint64_t line
        xpsc_text text, ending
    ctypedef struct xpsc_apt_feature:
        size_t size
        xpsc_apt_row header
        const xpsc_path *paths
        size_t path_count
        const xpsc_apt_styles *styles
        size_t style_count
        xpsc_text text
    ctypedef enum field_type "xpsc_apt_field_type":
        XPSC_APT_FIELD_INTEGER, XPSC_APT_FIELD_REAL, XPSC_APT_FIELD_LATITUDE
        XPSC_APT_FIELD_LONGITUDE, XPSC_APT_FIELD_PAIR, XPSC_APT_FIELD_STYLES
    ctypedef struct xpsc_apt_listing:
        xpsc_text id, name
        xpsc_point position
        uint64_t offset, line
    ctypedef struct xpsc_apt_reader
    ctypedef struct xpsc_apt_read_options:
        size_t size
        flag keep_going
    double xpsc_degrees_to_double(int64_t)
    xpsc_apt_position xpsc_apt_at(double, double)
    int32_t xpsc_apt_code_after(int32_t)
    const char *xpsc_apt_code_name(int32_t)
    const char *xpsc_apt_code_field(int32_t, size_t, field_type *, size_t *)
    const char *xpsc_apt_surface_name(int32_t)
    int32_t xpsc_apt_surface_code(const char *)
    status xpsc_apt_reader_new(
        xpsc_source *, const xpsc_apt_read_options *, xpsc_apt_reader **, diagnostic *)
    status xpsc_apt_next_airport(xpsc_apt_reader *, const xpsc_apt_listing **, diagnostic *)
    status xpsc_apt_find_airport(xpsc_apt_reader *, const char *, diagnostic *)
    status xpsc_apt_seek(xpsc_apt_reader *, uint64_t, uint64_t, diagnostic *)
    int32_t xpsc_apt_reader_version(const xpsc_apt_reader *)
    void xpsc_apt_reader_free(xpsc_apt_reader *)

    # apt_airport.h
    ctypedef struct xpsc_apt_metadata:
        xpsc_text key, value
    ctypedef struct xpsc_apt_active_zone:
        xpsc_text kind, runways
    ctypedef struct xpsc_airport_row:
        xpsc_apt_row row
        const xpsc_apt_row *children
        size_t child_count
    ctypedef struct xpsc_airport_runway_end:
        xpsc_text id
        xpsc_point at
        double heading, displaced, overrun
    ctypedef struct xpsc_airport_runway:
        xpsc_airport_runway_end ends[2]
        double length, width
        int32_t surface
    ctypedef struct xpsc_airport_helipad:
        xpsc_text id
        xpsc_point at
        double heading, length, width
        int32_t surface
    ctypedef struct xpsc_airport_stand:
        xpsc_text name, type, aircraft, size, operation, airlines
        xpsc_point at
        double heading
    ctypedef struct xpsc_airport_frequency:
        int service
        int64_t khz
        xpsc_text name
    ctypedef struct xpsc_airport_node:
        int32_t id
        xpsc_point at
        xpsc_text usage, name
    ctypedef struct xpsc_airport_edge:
        size_t start "from", end "to", point_count, zone_count
        flag one_way, for_trucks
        xpsc_text kind, name
        const xpsc_point *points
        double length
        const xpsc_apt_active_zone *zones
    ctypedef struct xpsc_airport:
        int32_t elevation_ft
        xpsc_text id
        const xpsc_apt_metadata *metadata
        const xpsc_airport_runway *runways
        const xpsc_airport_helipad *helipads
        const xpsc_airport_stand *stands
        const xpsc_airport_frequency *frequencies
        const xpsc_airport_node *nodes
        const xpsc_airport_edge *edges
        const xpsc_apt_feature *features
        const xpsc_airport_row *rows
        size_t metadata_count, runway_count, helipad_count, stand_count, frequency_count
        size_t node_count, edge_count, feature_count, row_count
    status xpsc_airport_read(xpsc_apt_reader *, xpsc_airport **, diagnostic *)
    void xpsc_airport_free(xpsc_airport *)

    # apt_document.h
    ctypedef struct document "xpsc_apt_document"
    ctypedef struct xpsc_apt_document_options:
        size_t size
        int32_t version
        flag raise_version, keep_going
    status xpsc_apt_document_open(
        xpsc_source *, const char *, const xpsc_apt_document_options *, document **, diagnostic *)
    status xpsc_apt_document_new(
        xpsc_context *, const xpsc_apt_row *, const xpsc_apt_document_options *, document **,
        diagnostic *)
    void xpsc_apt_document_free(document *)
    size_t xpsc_apt_document_count(const document *)
    const xpsc_apt_row *xpsc_apt_document_row(const document *, size_t)
    const xpsc_apt_feature *xpsc_apt_document_feature(const document *, size_t)
    size_t xpsc_apt_document_parent(const document *, size_t)
    status xpsc_apt_document_set_row(document *, size_t, const xpsc_apt_row *, diagnostic *)
    status xpsc_apt_document_insert_row(document *, size_t, const xpsc_apt_row *, diagnostic *)
    status xpsc_apt_document_set_feature(
        document *, size_t, const xpsc_apt_feature *, diagnostic *)
    status xpsc_apt_document_insert_feature(
        document *, size_t, const xpsc_apt_feature *, diagnostic *)
    status xpsc_apt_document_remove_with_children(document *, size_t, diagnostic *)
    status xpsc_apt_document_move_vertex(
        document *, size_t, size_t, size_t, xpsc_point, diagnostic *)
    status xpsc_apt_document_insert_vertex(document *, size_t, size_t, size_t, double, diagnostic *)
    status xpsc_apt_document_delete_vertex(document *, size_t, size_t, size_t, diagnostic *)
    flag xpsc_apt_document_undo(document *)
    flag xpsc_apt_document_redo(document *)
    status xpsc_apt_document_save(document *, xpsc_sink *, diagnostic *)

    # dsf.h, dsf_write.h and terrain.h
    ctypedef enum xpsc_dsf_draping:
        pass
    ctypedef enum xpsc_dsf_height:
        pass
    ctypedef struct tile_options "xpsc_dsf_read_options":
        size_t size
        xpsc_dsf_draping draping
        flag rescue
    ctypedef struct xpsc_dsf_raster:
        uint32_t width, height
        float scale, offset
        uint16_t flags
        uint8_t version, sample_size
    enum:
        XPSC_DSF_RASTER, XPSC_PATCH_SOLID, XPSC_PATCH_OVERLAY
    ctypedef struct xpsc_dsf_item:
        size_t size
        int kind
        xpsc_text name, value
        xpsc_dsf_raster raster
    ctypedef struct xpsc_dsf_write_options:
        size_t size
        double precision
    ctypedef struct xpsc_dsf_writer
    ctypedef struct xpsc_terrain
    ctypedef struct xpsc_terrain_patch:
        size_t size, planes, vertex_count, triangle_count
        xpsc_text terrain
        uint32_t flags
        float lod_near, lod_far
        const double *vertices
        const double *elevations
        const uint32_t *triangles
    ctypedef struct xpsc_raster:
        size_t size
        xpsc_text name, samples
        xpsc_dsf_raster header
        xpsc_point first, step
    status xpsc_dsf_writer_new(
        xpsc_sink *, const xpsc_dsf_write_options *, xpsc_dsf_writer **, diagnostic *)
    status xpsc_dsf_set_tile(xpsc_dsf_writer *, int, int, diagnostic *)
    status xpsc_dsf_write(xpsc_dsf_writer *, const xpsc_dsf_item *, diagnostic *)
    status xpsc_dsf_write_patch(xpsc_dsf_writer *, const xpsc_terrain_patch *, diagnostic *)
    status xpsc_dsf_writer_finish(xpsc_dsf_writer *, void *, diagnostic *)
    void xpsc_dsf_writer_free(xpsc_dsf_writer *)
    status xpsc_terrain_load(xpsc_source *, const tile_options *, xpsc_terrain **, diagnostic *)
    status xpsc_terrain_elevations(
        xpsc_terrain *, const xpsc_point *, size_t, double *, diagnostic *)
    size_t xpsc_terrain_patch_count(const xpsc_terrain *)
    status xpsc_terrain_get_patch(xpsc_terrain *, size_t, const xpsc_terrain_patch **, diagnostic *)
    const xpsc_raster *xpsc_terrain_raster(const xpsc_terrain *, size_t)
    void xpsc_terrain_free(xpsc_terrain *)
    status xpsc_raster_values(const xpsc_raster *, double *, diagnostic *)
    status xpsc_raster_encode(const xpsc_dsf_raster *, const double *, void *, diagnostic *)
    status xpsc_dsf_set_rasters(
        xpsc_source *, xpsc_sink *, const xpsc_raster *, size_t, const tile_options *, diagnostic *)

    # features.h, convert.h and feature_write.h
    ctypedef enum xpsc_feature_kind:
        XPSC_FEATURE_OTHER, XPSC_FEATURE_TERRAIN
    ctypedef enum xpsc_geometry:
        XPSC_GEOMETRY_NONE, XPSC_GEOMETRY_POINTS, XPSC_GEOMETRY_LINES, XPSC_GEOMETRY_AREA
    const uint64_t XPSC_FEATURES_INTERPRET
    ctypedef struct xpsc_feature:
        size_t size, path_count
        xpsc_feature_kind kind
        xpsc_geometry geometry
        const xpsc_path *paths
        const xpsc_path *textures
        xpsc_text name, airport
        int32_t surface
        const xpsc_apt_row *row
        const xpsc_apt_feature *apt
    ctypedef struct xpsc_feature_traits:
        size_t size
        uint64_t draw_order
        const int32_t *density_level
        const uint32_t *parameter
        const uint32_t *subtype
        double heading
        double levels[2]
        xpsc_dsf_height height
        flag walls
    ctypedef struct xpsc_feature_options:
        size_t size
        const char *airport
        const tile_options *dsf
        uint64_t flags
    ctypedef struct xpsc_convert_options:
        size_t size
        double tolerance, width, scale, spacing
        const char *airport
        const char *raster_prefix
        const char *surface
        const char *style
        const char *definition
        const tile_options *dsf
        xpsc_existing existing
        flag read_side_files, straight
        xpsc_encoding encoding
        xpsc_feature_kind kind
        uint32_t parameter, subtype
        const xpsc_point *origin
        unsigned views
    enum:
        XPSC_VIEW_VERTICES, XPSC_VIEW_ZONES
    ctypedef struct reader "xpsc_feature_reader"
    ctypedef struct writer "xpsc_feature_writer"
    const char *xpsc_feature_kind_name(xpsc_feature_kind)
    status xpsc_feature_reader_new(
        xpsc_source *, const xpsc_feature_options *, reader **, diagnostic *)
    status xpsc_feature_next(reader *, const xpsc_feature **, diagnostic *)
    status xpsc_feature_get_traits(const reader *, xpsc_feature_traits *, diagnostic *)
    void xpsc_feature_reader_free(reader *)
    status xpsc_convert(
        xpsc_source *, xpsc_sink *, xpsc_format, const xpsc_convert_options *, diagnostic *)
    status xpsc_draw_pack(
        xpsc_context *, const char *, xpsc_sink *, const xpsc_convert_options *, diagnostic *)
    status xpsc_feature_writer_new(
        xpsc_sink *, xpsc_format, const xpsc_convert_options *, writer **, diagnostic *)
    status xpsc_feature_writer_new_pack(
        xpsc_context *, const char *, xpsc_compression, const xpsc_convert_options *, writer **,
        diagnostic *)
    status xpsc_feature_writer_set(writer *, const char *, const char *, diagnostic *)
    status xpsc_feature_write(
        writer *, const xpsc_feature *, const xpsc_feature_traits *, diagnostic *)
    status xpsc_feature_writer_import(writer *, xpsc_source *, diagnostic *)
    status xpsc_feature_writer_finish(writer *, diagnostic *)
    void xpsc_feature_writer_free(writer *)

    # scenery.h, optimize.h, edit.h and folders.h
    ctypedef struct xpsc_contents:
        size_t size
        xpsc_format format
        xpsc_compression compression
        int32_t version
        flag overlay
        uint64_t bytes, vc_controls, rows, airports, runways, pavements, lines, boundaries, chains
        uint64_t node_rows, unknown_rows, definitions, pools, objects, polygons, road_chains
        uint64_t patches, triangles, rasters
    ctypedef struct xpsc_migrate_options:
        size_t size
        flag tidy, verify
        const tile_options *dsf
        double tolerance
    ctypedef struct xpsc_migration:
        size_t size
        uint64_t chains, chains_changed, records_before, records_after, controls_after
        uint64_t bytes_before, bytes_after, idle_controls, lone_controls, vertices_merged
        uint64_t raised, lowered, flattened
    ctypedef struct xpsc_optimize_options:
        size_t size
        double tolerance
        const tile_options *dsf
    ctypedef struct xpsc_optimization:
        size_t size
        flag unchanged
        uint64_t bytes_before, bytes_after, chains, chains_refitted, points_saved
        double deviation
    ctypedef struct xpsc_extract_options:
        size_t size, airport_count, only_count, drop_count
        const char *const *airports
        const char *const *only
        const char *const *drop
        flag has_box
        xpsc_point south_west, north_east
        const tile_options *dsf
    ctypedef struct xpsc_merge_options:
        size_t size
        const tile_options *dsf
    ctypedef struct xpsc_edit_summary:
        size_t size
        uint64_t airports, duplicates, items
    ctypedef struct xpsc_folder_options:
        size_t size
        const char *output
        xpsc_existing existing
        xpsc_compression tile_compression
        flag repack, in_place, whole_pack
    ctypedef struct xpsc_folder_summary:
        size_t size
        uint64_t changed, unchanged, copied, failed, bytes_before, bytes_after
    status xpsc_info(xpsc_source *, const tile_options *, xpsc_contents *, diagnostic *)
    status xpsc_migrate(
        xpsc_source *, xpsc_sink *, xpsc_encoding, const xpsc_migrate_options *, xpsc_migration *,
        diagnostic *)
    status xpsc_optimize(
        xpsc_source *, xpsc_sink *, const xpsc_optimize_options *, xpsc_optimization *,
        diagnostic *)
    status xpsc_extract(
        xpsc_source *, xpsc_sink *, const xpsc_extract_options *, xpsc_edit_summary *, diagnostic *)
    status xpsc_merge(
        xpsc_source *const *, size_t, xpsc_sink *, const xpsc_merge_options *, xpsc_edit_summary *,
        diagnostic *)
    status xpsc_migrate_folder(
        xpsc_context *, const char *, xpsc_encoding, const xpsc_migrate_options *,
        const xpsc_folder_options *, xpsc_folder_summary *, diagnostic *)
    status xpsc_optimize_folder(
        xpsc_context *, const char *, const xpsc_optimize_options *, const xpsc_folder_options *,
        xpsc_folder_summary *, diagnostic *)
    status xpsc_extract_folder(
        xpsc_context *, const char *, const xpsc_extract_options *, const xpsc_folder_options *,
        xpsc_folder_summary *, diagnostic *)

    # stats.h
    ctypedef struct xpsc_stats
    ctypedef struct xpsc_stats_options:
        size_t size
        flag airports, compressed, optimized, packed, rescue
        const tile_options *dsf
    ctypedef struct xpsc_report_options:
        size_t size
        int format, by
        flag details
    status xpsc_stats_new(xpsc_context *, const xpsc_stats_options *, xpsc_stats **, diagnostic *)
    status xpsc_stats_add(xpsc_stats *, xpsc_source *, diagnostic *)
    status xpsc_stats_add_paths(
        xpsc_stats *, const char *const *, size_t, void *, uint64_t *, diagnostic *)
    status xpsc_stats_write(xpsc_stats *, xpsc_sink *, const xpsc_report_options *, diagnostic *)
    void xpsc_stats_free(xpsc_stats *)

    # check.h and diff.h
    ctypedef struct xpsc_check_options:
        size_t size
        flag gateway, no_geometry
        const tile_options *dsf
    ctypedef struct xpsc_change_side:
        xpsc_text name
        uint64_t line
        const xpsc_path *paths
        size_t path_count
    ctypedef struct xpsc_field_change:
        const char *name
        xpsc_text before, after
    ctypedef struct xpsc_change:
        int type
        const char *item
        const char *file
        xpsc_text airport
        const xpsc_change_side *before
        const xpsc_change_side *after
        flag moved
        double metres
        const xpsc_field_change *fields
        size_t field_count
    ctypedef flag change_fn(void *, const xpsc_change *) noexcept
    ctypedef struct xpsc_diff_options:
        size_t size
        double tolerance
        const tile_options *dsf
    status xpsc_check(xpsc_source *, const xpsc_check_options *, void *, diagnostic *)
    status xpsc_diff(
        xpsc_source *, xpsc_source *, const xpsc_diff_options *, change_fn *, void *, void *,
        diagnostic *)
    status xpsc_diff_packs(
        xpsc_context *, const char *, const char *, const xpsc_diff_options *, change_fn *, void *,
        void *, diagnostic *)

    # packs.h
    ctypedef struct installation "xpsc_installation"
    ctypedef struct xpsc_installation_options:
        size_t size
        const char *cache
        const char *xplane
    ctypedef struct xpsc_pack:
        const char *name
        const char *path
        size_t rank
        flag enabled, listed
    ctypedef struct xpsc_pack_contents:
        size_t size
        uint64_t airports, overlays, meshes, exports
    ctypedef struct xpsc_pack_airport:
        xpsc_text id, name
        xpsc_point position
        const xpsc_pack *pack
        const char *path
        uint64_t offset, line
        const xpsc_pack_airport *hides
    ctypedef struct xpsc_pack_tile:
        const xpsc_pack *pack
        const char *path
        flag overlay
    ctypedef struct xpsc_check_packs_options:
        size_t size
        const xpsc_installation_options *installation
        const xpsc_check_options *files
        void (*on_finding)(void *, const xpsc_pack *, const diagnostic *) noexcept
        void *user
        flag unused
    status xpsc_registered_installations(
        xpsc_context *, void (*)(void *, const char *), void *, diagnostic *)
    size_t xpsc_cache_folder(char *, size_t)
    status xpsc_installation_open(
        xpsc_context *, const char *, const xpsc_installation_options *, installation **,
        diagnostic *)
    void xpsc_installation_free(installation *)
    size_t xpsc_installation_pack_count(const installation *)
    const xpsc_pack *xpsc_installation_pack(const installation *, size_t)
    status xpsc_installation_contents(
        installation *, const xpsc_pack *, xpsc_pack_contents *, diagnostic *)
    status xpsc_installation_write_sorted(installation *, xpsc_sink *, void *, void *, diagnostic *)
    status xpsc_installation_airports(
        installation *, const xpsc_pack_airport *const **, size_t *, diagnostic *)
    status xpsc_installation_find_airport(
        installation *, const char *, const xpsc_pack_airport **, diagnostic *)
    status xpsc_installation_nearest(
        installation *, xpsc_point, size_t, const xpsc_pack_airport **, double *, size_t *,
        diagnostic *)
    status xpsc_installation_tile(
        installation *, int32_t, int32_t, const xpsc_pack_tile *const **, size_t *, diagnostic *)
    status xpsc_installation_elevations(
        installation *, const xpsc_point *, size_t, const tile_options *, double *, diagnostic *)
    status xpsc_check_packs(
        xpsc_context *, const char *, const xpsc_check_packs_options *, void *, diagnostic *)
