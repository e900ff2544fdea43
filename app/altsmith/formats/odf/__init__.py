"""OpenDocument texts and presentations."""

from altsmith.formats.odf.package import PresentationPackage, TextPackage
from altsmith.formats.xml_package import package_format

ODT = package_format("ODT", (".odt", ".ott"), TextPackage)
ODP = package_format("ODP", (".odp", ".otp"), PresentationPackage)
