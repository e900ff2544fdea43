"""Word, PowerPoint and Excel files: Office Open XML, transitional or strict."""

from altsmith.formats.office.docx import WordPackage
from altsmith.formats.office.pptx import PowerPointPackage
from altsmith.formats.office.xlsx import ExcelPackage
from altsmith.formats.xml_package import package_format

DOCX = package_format("DOCX", (".docx", ".docm", ".dotx", ".dotm"), WordPackage)
PPTX = package_format("PPTX", (".pptx", ".pptm", ".potx", ".potm", ".ppsx", ".ppsm"), PowerPointPackage)
XLSX = package_format("XLSX", (".xlsx", ".xlsm", ".xltx", ".xltm"), ExcelPackage)
