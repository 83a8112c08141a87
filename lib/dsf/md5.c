/* MD5 from the system's own library on Windows and macOS, and from libmd elsewhere. */
#include "dsf/md5.h"

#if defined(_WIN32)
/* advapi32 exports these without declaring them. Unlike CryptoAPI they need no handle. */
typedef struct md5_state {
    uint32_t count[2], words[4];
    uint8_t block[64], digest[XPI_DSF_DIGEST_SIZE];
} md5_state;
__declspec(dllimport) void __stdcall MD5Init(md5_state *state);
__declspec(dllimport) void __stdcall MD5Update(md5_state *state, const void *data, unsigned size);
__declspec(dllimport) void __stdcall MD5Final(md5_state *state);
#define MD5_END(out, state) (MD5Final(state), memcpy(out, (state)->digest, XPI_DSF_DIGEST_SIZE))
#elif defined(__APPLE__)
#include <CommonCrypto/CommonDigest.h>
/* MD5 is deprecated as a defence, but here it is the format's checksum. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
typedef CC_MD5_CTX md5_state;
#define MD5Init CC_MD5_Init
#define MD5Update CC_MD5_Update
#define MD5_END CC_MD5_Final
#else
#include <md5.h>
typedef MD5_CTX md5_state;
#define MD5_END MD5Final
#endif

_Static_assert(sizeof(md5_state) <= sizeof(xpi_md5), "xpi_md5 must hold the platform's state");

void xpi_md5_begin(xpi_md5 *md5)
{
    MD5Init((md5_state *)md5);
}

void xpi_md5_add(xpi_md5 *md5, const void *data, size_t size)
{
    /* Two of the three libraries take a 32-bit size. */
    const size_t most = (size_t)1 << 30;
    for (const uint8_t *next = data; size > 0;) {
        size_t part = size < most ? size : most;
        MD5Update((md5_state *)md5, next, (unsigned)part);
        next += part;
        size -= part;
    }
}

void xpi_md5_end(xpi_md5 *md5, uint8_t digest[XPI_DSF_DIGEST_SIZE])
{
    MD5_END(digest, (md5_state *)md5);
}
