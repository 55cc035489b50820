"""The pipeline that every interface calls: segment, route, decode, check."""
