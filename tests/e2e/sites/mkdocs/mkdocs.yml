site_name: A course in MkDocs
# Instant navigation follows only links under this address.
site_url: !ENV SITE_URL
theme:
  name: material
  font: false
  features: [navigation.instant, navigation.footer]
extra_javascript: [splitscope/splitscope.js]
nav: [index.md, splits.md, end.md]
