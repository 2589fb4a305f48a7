<tileset tilewidth="4" tileheight="4" tilecount="4"><image source="art.png"/></tileset>
