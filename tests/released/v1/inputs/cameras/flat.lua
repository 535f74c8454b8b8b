return { azimuth = -35, elevation = 20, projection = "orthographic", height = 5.7 }
