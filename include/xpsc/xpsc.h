/* libxpsc: X-Plane scenery data. This header includes all the others; start with base.h. */
#ifndef XPSC_XPSC_H
#define XPSC_XPSC_H

#include <xpsc/apt.h>
#include <xpsc/apt_airport.h>
#include <xpsc/apt_document.h>
#include <xpsc/apt_listing.h>
#include <xpsc/apt_rows.h>
#include <xpsc/apt_schema.h>
#include <xpsc/base.h>
#include <xpsc/check.h>
#include <xpsc/convert.h>
#include <xpsc/diff.h>
#include <xpsc/dsf.h>
#include <xpsc/dsf_text.h>
#include <xpsc/dsf_write.h>
#include <xpsc/earth.h>
#include <xpsc/edit.h>
#include <xpsc/feature_write.h>
#include <xpsc/features.h>
#include <xpsc/fit.h>
#include <xpsc/folders.h>
#include <xpsc/geom.h>
#include <xpsc/io.h>
#include <xpsc/json.h>
#include <xpsc/optimize.h>
#include <xpsc/packs.h>
#include <xpsc/path.h>
#include <xpsc/recipes.h>
#include <xpsc/scenery.h>
#include <xpsc/stats.h>
#include <xpsc/survey.h>
#include <xpsc/terrain.h>
#include <xpsc/walk.h>

#endif
