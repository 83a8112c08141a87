/* host APT.DAT ID PLUGIN...: load them all into one name space, and show whose xpsc each uses. */
#include "plugin.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    for (int i = 3; i < argc; i++) {
        void *plugin = dlopen(argv[i], RTLD_NOW | RTLD_GLOBAL);
        void *symbol = plugin ? dlsym(plugin, "plugin_count_runways") : NULL;
        if (!symbol) {
            fprintf(stderr, "%s\n", dlerror());
            return 1;
        }
        plugin_fn *count_runways;
        memcpy(&count_runways, &symbol, sizeof symbol);
        plugin_answer answer = count_runways(argv[1], argv[2]);
        Dl_info owner;
        if (!dladdr(answer.version, &owner))
            return 1;
        printf("%d runway by %s\n", answer.runways, owner.dli_fname);
    }
    return 0;
}
