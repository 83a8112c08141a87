/* What a tile's curves cost in each encoding, and where its bytes go. */
#ifndef XPI_DSF_COSTS_H
#define XPI_DSF_COSTS_H

#include <xpsc/dsf.h>

/* A part of the file as it is stored. */
typedef struct xpi_dsf_part {
    const char *atom; /* Its four letters. "file" is the header and MD5. Valid during the call. */
    int32_t pool;     /* For a POOL or PO32, its number among those. Otherwise -1. */
    int32_t plane;    /* -1, or a plane of the pool that was last given. */
    uint32_t mode;    /* Of a plane. */
    uint32_t points;  /* Of a pool or plane. */
    uint64_t bytes;
} xpi_dsf_part;

typedef struct xpi_dsf_cost_options {
    const xpsc_dsf_read_options *read; /* May be NULL. */
    bool packed;                       /* Also measure both encodings in 7z. */
    /*
     * If not NULL, told of every atom in file order, each pool followed by its planes. An atom of
     * atoms counts only its header, so the parts whose plane is -1 add up to the file.
     */
    xpsc_status (*on_part)(void *user, const xpi_dsf_part *part, xpsc_error *err);
    void *user;
} xpi_dsf_cost_options;

/* The tile that migrating to one encoding writes. */
typedef struct xpi_dsf_form {
    bool possible;           /* False for legacy if absolute-height roads curve: then as V/C. */
    uint64_t points;         /* Road points, and polygons' coordinate pairs, which never change. */
    uint64_t road_points;    /* Summed over the chains, so a junction counts in each of its own. */
    uint64_t bytes;          /* The whole file. */
    uint64_t packed_bytes;   /* The same in 7z, if asked for. */
    uint64_t junction_bytes; /* The junction ID planes, which carry the V/C flag. */
} xpi_dsf_form;

typedef struct xpi_dsf_cost_report {
    /* One control per vertex against V/C. For roads, `legacy_points` is the what-if. */
    xpsc_path_costs roads;
    /* The same for polygons that have control planes. Here `vc_points` is the what-if. */
    xpsc_path_costs polygons;
    uint64_t lines, quadratics, cubics; /* Road segments, as the legacy form has them. */
    uint64_t objects, patches;
    xpi_dsf_form forms[2]; /* By xpsc_encoding. */
} xpi_dsf_cost_report;

xpsc_status xpi_dsf_costs(xpsc_source *source, const xpi_dsf_cost_options *options,
                          xpi_dsf_cost_report *report, xpsc_error *err);

#endif
