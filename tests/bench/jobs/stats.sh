# shellcheck shell=bash
# A folder of many files, on one core and on two. A tenth of them shows whether memory grows.
world
mkdir -p packs/few
awk 'NR <= 2 { header = header $0 "\n"; next }
    $1 == 99 { next }
    $1 == 1 && airports++ % 100 == 0 {
        if (file) { print 99 >file; close(file) }
        file = sprintf("packs/%s%d.dat", files % 10 ? "" : "few/", files)
        files++
        printf "%s", header >file
    }
    file { print >file }
    END { print 99 >file }' world.dat
baseline "the world in $(find packs -type f | wc -l) files" world.dat
job "stats, a tenth of the files, 2 jobs" - 16 "$XPSC" stats -q --jobs 2 packs/few
job "stats, 1 job" - 16 "$XPSC" stats -q --jobs 1 packs
two_cores "stats" 16 1.7 stats -q packs
rm -r packs
