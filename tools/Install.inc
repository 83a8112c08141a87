# The manual pages are made from the command's own help, so a cross build has none.
EXTRA_DIST += tools/manual.awk tools/manual.sh tools/xpsc.bash
completiondir = $(datadir)/bash-completion/completions

if !CROSS
noinst_DATA = tools/man/xpsc.1
tools/man/xpsc.1: tools/xpsc$(EXEEXT) tools/manual.awk tools/manual.sh
	$(AM_V_GEN)$(SHELL) $(srcdir)/tools/manual.sh tools/xpsc$(EXEEXT) tools/man
endif
CLEANFILES += tools/man/*.1

install-data-local: $(noinst_DATA)
	$(MKDIR_P) '$(DESTDIR)$(completiondir)' '$(DESTDIR)$(mandir)/man1'
	$(INSTALL_DATA) $(srcdir)/tools/xpsc.bash '$(DESTDIR)$(completiondir)/xpsc'
	test ! -f tools/man/xpsc.1 || $(INSTALL_DATA) tools/man/*.1 '$(DESTDIR)$(mandir)/man1'

uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/xpsc'
	for page in tools/man/*.1; do rm -f '$(DESTDIR)$(mandir)/man1/'"$${page##*/}"; done
