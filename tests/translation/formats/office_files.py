"""Word and OpenDocument files around a piece of XML."""

import zipfile
from io import BytesIO

from lxml import etree

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_LINKS_TYPE = "application/vnd.openxmlformats-package.relationships+xml"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_WORD_NAMESPACES = f"""xmlns:w="{W}" xmlns:r="{_RELATIONS}" xmlns:v="urn:schemas-microsoft-com:vml"
    xmlns:o="urn:schemas-microsoft-com:office:office"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
    xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
    xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"
    xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" """
_ROOTS = {"header": "w:hdr", "footer": "w:ftr", "chart": "c:chartSpace"}
_ODF_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [
        *((name, name) for name in ("office", "text", "style", "table")),
        *[("draw", "drawing"), ("fo", "xsl-fo-compatible"), ("svg", "svg-compatible")],
    ]
)


def zipped(members):
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return data.getvalue()


def member(data, name):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return etree.fromstring(archive.read(name))


def run(text, style=""):
    properties = f"<w:rPr>{style}</w:rPr>" if style else ""
    return f'<w:r>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    """What is not markup becomes a run."""
    return (
        f"<w:p>{''.join(one if one.startswith('<') else run(one) for one in content if one)}</w:p>"
    )


def table(*rows):
    cells = (
        "".join(f"<w:tc>{c if c.startswith('<') else paragraph(c)}</w:tc>" for c in row)
        for row in rows
    )
    grid = '<w:gridCol w:w="4500"/>' * len(rows[0])
    rows = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def text_box(text):
    content = f"<w:txbxContent>{paragraph(text)}</w:txbxContent>"
    return f"""<w:r><mc:AlternateContent><mc:Choice Requires="wp"><w:drawing>{content}</w:drawing>
    </mc:Choice><mc:Fallback><w:pict><v:shape><v:textbox>{content}</v:textbox></v:shape></w:pict>
    </mc:Fallback></mc:AlternateContent></w:r>"""


def word_file(*body, **parts):
    """`parts` has the content of further parts by their kind: `footer`, `footnotes`, `styles`."""

    def links(targets):
        each = (
            f'<Relationship Id="{k}" Type="{_RELATIONS}/{k}" Target="{t}"/>' for k, t in targets
        )
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(each)}</Relationships>'

    members = {
        "_rels/.rels": links([("officeDocument", "word/document.xml")]),
        "word/_rels/document.xml.rels": links((kind, f"{kind}.xml") for kind in parts),
    }
    types = f'<Default Extension="rels" ContentType="{_LINKS_TYPE}"/>'
    for kind, content in (parts | {"document": f"<w:body>{''.join(body)}</w:body>"}).items():
        root, main = _ROOTS.get(kind, f"w:{kind}"), ".main" * (kind == "document")
        members[f"word/{kind}.xml"] = f"<{root} {_WORD_NAMESPACES}>{content}</{root}>"
        types += f'<Override PartName="/word/{kind}.xml" ContentType="{_TYPE}.{kind}{main}+xml"/>'
    types = f'<Types xmlns="{_PACKAGE}/content-types">{types}</Types>'
    return zipped({"[Content_Types].xml": types} | members)


def odt_file(body, automatic_styles="", footer=""):
    content = f"""<office:document-content {_ODF_NAMESPACES}>
    <office:automatic-styles>{automatic_styles}</office:automatic-styles>
    <office:body><office:text>{body}</office:text></office:body></office:document-content>"""
    styles = f"""<office:document-styles {_ODF_NAMESPACES}><office:master-styles><style:master-page>
    <style:footer>{footer}</style:footer></style:master-page></office:master-styles>
    </office:document-styles>"""
    kind = "application/vnd.oasis.opendocument.text"
    return zipped({"mimetype": kind, "content.xml": content, "styles.xml": styles})
