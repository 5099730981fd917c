"""Names the kind of each object. uGUI's components are all scripts, told apart by `m_Script` or by their fields."""

from uipatch.engines.unity.documents import SCRIPT, TRANSFORMS, Document, remembered

TMP_IN_WORLD = "9541d86e2fd84c1d9990edf0852d74ab"

UI_LIBRARIES = ("f5f67c52d1564df4a8936ccd202a3bd8", "f70555f144d8491a825f0804e09c671c")
"""The older and the newer guid of UnityEngine.UI.dll."""
# The script's guid in the package, and its file id in UnityEngine.UI.dll, where it was before 2019.2.
SCRIPTS = {
    "Image": ("fe87c0e1cc204ed48ad3b37840f39efc", -765806418),
    "RawImage": ("1344c3c82d62a2a41a3576d8abb8e3ea", -98529514),
    "Text": ("5f7201a12d95ffc409449d95f23cf332", 708705254),
    "TMP": ("f4688fdb7df04437aeb418b961361dc5", 0),
    "RectMask2D": ("3312d7739989d2b4e91e6319e9a96d76", -146154839),
    "HorizontalLayoutGroup": ("30649d3a9faa99c48a7b1166b86bf2a0", -405508275),
    "VerticalLayoutGroup": ("59f8146938fff824cb5fd77236b75775", 1297475563),
    "Outline": ("e19747de3f5aca642ab2be37e372fb86", -900027084),
    "Shadow": ("cfabb0440166ab443bba8876756fdfa9", 1573420865),
}
_BY_GUID = {guid: kind for kind, (guid, _) in SCRIPTS.items()}
_BY_LIBRARY_ID = {file_id: kind for kind, (_, file_id) in SCRIPTS.items() if file_id}
# A subclass has a script of its own, but its base class's fields.
_BY_FIELDS = {
    "Image": ("m_Sprite", "m_FillMethod"),
    "RawImage": ("m_Texture", "m_UVRect"),
    "Text": ("m_FontData", "m_Text"),
    "TMP": ("m_fontAsset", "m_text"),
    "Selectable": ("m_Transition", "m_SpriteState"),
    "ScrollRect": ("m_Content", "m_MovementType"),
    "Mask": ("m_ShowMaskGraphic",),
    "GridLayoutGroup": ("m_CellSize", "m_StartCorner"),
    "LayoutElement": ("m_IgnoreLayout", "m_PreferredWidth"),
    "ContentSizeFitter": ("m_HorizontalFit", "m_VerticalFit"),
    "AspectRatioFitter": ("m_AspectMode", "m_AspectRatio"),
    "CanvasScaler": ("m_UiScaleMode", "m_ReferenceResolution"),
    "CustomLayoutGroup": ("m_Padding", "m_ChildAlignment"),
}


@remembered
def kind_of(document: Document) -> str:
    """A uGUI class, `Script` for any other script, `Transform` for both kinds of it, or else the object's class."""
    if document.class_id != SCRIPT:
        return "Transform" if document.class_id in TRANSFORMS else document.class_name
    script = document.script
    known = _BY_LIBRARY_ID.get(script.file_id) if script.guid in UI_LIBRARIES else _BY_GUID.get(script.guid)
    if known:
        return known
    keys = frozenset(document.keys)
    return next((kind for kind, fields in _BY_FIELDS.items() if keys.issuperset(fields)), "Script")
