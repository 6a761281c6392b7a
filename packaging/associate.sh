#!/bin/sh
# Put ChatBio in this user's menu, and open case files with it. Run it again after moving the folder.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages"

cat > "$data/mime/packages/chatbio.xml" << END
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-chatbio">
    <comment>ChatBio case</comment>
    <glob pattern="*.chatbio"/>
  </mime-type>
</mime-info>
END
cat > "$data/applications/chatbio.desktop" << END
[Desktop Entry]
Type=Application
Name=ChatBio
Comment=Forensic authorship analysis
Exec="$here/chatbio-gui" %F
Icon=$here/chatbio.png
MimeType=application/x-chatbio;
Categories=Science;
StartupWMClass=ChatBio
END
update-mime-database "$data/mime"
# A desktop without this program reads the entries themselves.
if command -v update-desktop-database > /dev/null; then
    update-desktop-database "$data/applications"
fi
echo "ChatBio is in the menu, and opens .chatbio files."
